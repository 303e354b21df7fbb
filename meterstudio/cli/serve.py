"""`meterstudio serve`: opens the field port."""

import contextlib
import json
import socket
from pathlib import Path

import click

from meterstudio import UserError
from meterstudio.allocator import return_freed_memory
from meterstudio.cli.common import json_option, when_input_ends
from meterstudio.cli.models import chosen_model, model_options
from meterstudio.inference.predictor import Predictor
from meterstudio.language import tr
from meterstudio.server.guard import Guard


@click.command("serve")
@model_options
@click.option("--port", type=click.IntRange(0, 65535), default=8750, show_default=True, help="0 takes a free one.")
@click.option("--host", default="127.0.0.1", show_default=True, help="Any other address needs a token.")
@click.option("--token", envvar="METERSTUDIO_TOKEN", show_envvar=True, help="What clients must send as a bearer token.")
@click.option("--name", "names", multiple=True, help="A host name by which clients reach this computer.")
@json_option
@click.option("--stop-with-input", is_flag=True, hidden=True)
def command(
    project: Path | None,
    run_id: str | None,
    exported: Path | None,
    port: int,
    host: str,
    token: str | None,
    names: tuple[str, ...],
    as_json: bool,
    stop_with_input: bool,
) -> None:
    """Take photos over HTTP, and answer with their readings."""
    guard = Guard(host, token, names)
    return_freed_memory()
    import asyncio

    import uvicorn

    from meterstudio.server.application import build_application
    from meterstudio.server.protocol import HeaderTimeoutProtocol

    def load(current: Predictor | None) -> Predictor:
        model = chosen_model(project, run_id, exported, 1)
        return Predictor.assemble(model.config, current.run) if current and current.run == model.run else model

    application = build_application(load, guard, project)
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=512
        )
    except OSError as error:
        raise UserError(
            tr("Port {port} of {host} cannot be opened ({cause}).", port=port, host=host, cause=error.strerror)
        ) from error
    # asyncio leaves this off for a socket that it did not make, which delays each answer by 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    server = uvicorn.Server(
        uvicorn.Config(
            application,
            http=HeaderTimeoutProtocol,
            log_level="error",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=3,
        )
    )
    if stop_with_input:
        when_input_ends(lambda: setattr(server, "should_exit", True))
    port = listener.getsockname()[1]
    address = f"http://{f'[{host}]' if ':' in host else host}:{port}"
    if as_json:
        click.echo(json.dumps({"event": "listening", "port": port, "address": address}))
    else:
        click.echo(f"Listening on {address}. POST a photo to /read, or see /docs. Ctrl+C stops it.", err=True)
    # Windows' default loop closes the listener for good if a client drops while it is being accepted.
    runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
    with listener, contextlib.suppress(KeyboardInterrupt), runner:
        runner.run(server.serve([listener]))
