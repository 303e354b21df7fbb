"""The command line: a thin module per command, each imported only when it is run."""

import atexit
import gc
import io
import os
import sys
import time
from importlib import import_module
from typing import TextIO

import click

from meterstudio import UserError, system
from meterstudio.language import LANGUAGE_VARIABLE

STARTED = time.monotonic()
_COMMANDS = {
    "open": "window",
    "new": "new",
    "add": "add",
    "import": "importing",
    "export": "export",
    "info": "info",
    "methods": "methods",
    "train": "train",
    "restore-zeros": "restore_zeros",
    "activate": "activate",
    "evaluate": "evaluate",
    "read": "read",
    "round": "round",
    "serve": "serve",
    "pretrain": "pretrain",
    "remote": "remote",
}


class _Commands(click.Group):
    """Imports a command's module only when it is asked for, and turns a UserError into click's error."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{_COMMANDS[cmd_name]}").command if cmd_name in _COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (len(args) == 1 and args[0] not in _COMMANDS and not args[0].startswith("-")):
            args = ["open", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            system.require_runtime()
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            if system.is_closed_pipe(error) and not _flushes(sys.stdout):
                # Whoever read the output has gone, as `head` does. Python's last flush must not fail too.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                raise SystemExit(1) from error
            if error.filename is None:
                raise
            raise click.ClickException(f"{error.filename}: {error.strerror}.") from error


def _flushes(stream: TextIO) -> bool:
    try:
        stream.flush()
    except OSError:
        return False
    return True


@click.group(
    cls=_Commands,
    subcommand_metavar="[PROJECT | COMMAND ...]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="meterstudio")
def commands() -> None:
    """Label photos of meters, train a model, and read them. With no command, opens the application."""


def main() -> None:
    """The program's entry point."""
    if language := os.environ.get(LANGUAGE_VARIABLE):
        # The window's child processes speak its language.
        import_module("meterstudio.gui.translation").speak(language)
    is_windows = sys.platform == "win32"
    # Windows would write redirected text in a code page that lacks most characters.
    encoding = "utf-8" if is_windows and "PYTHONIOENCODING" not in os.environ else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    arguments = system.expand_wildcards(sys.argv[1:]) if is_windows else sys.argv[1:]
    # Python's last garbage collection would take a tenth of a short command's time, to free what the system will.
    atexit.register(gc.freeze)
    commands(arguments, prog_name="meterstudio")
