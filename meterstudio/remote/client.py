"""Our side: send what the server lacks, follow its run, and bring the run back."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from meterstudio import UserError
from meterstudio.formats.unpacking import unpack
from meterstudio.imaging.decoding import PhotoError, read_file
from meterstudio.imaging.location import without_location
from meterstudio.language import tr
from meterstudio.project import xml
from meterstudio.project.runs import Run, load_run
from meterstudio.project.snapshot import Snapshot
from meterstudio.remote.wire import Event, framed

Outcome = TypeVar("Outcome")
_SSH_FAILED = 255
_PATIENCE = 15 * 60
_SSH_OPTIONS = (
    "BatchMode=yes",
    "ConnectTimeout=10",
    "ServerAliveInterval=5",
    "ServerAliveCountMax=3",
    "ForwardAgent=no",
)


class Dropped(UserError):
    pass


class Server:
    def __init__(self, host: str, program: str, project_id: str) -> None:
        if not re.fullmatch(r"[\w\[][\w.@:/%\[\]-]*", host):
            raise UserError(tr("“{host}” is not a host. Give it as you would to ssh, such as name@server.", host=host))
        self.host, self._program, self._project_id = host, program, project_id

    def call(self, verb: str, *arguments: object, send: Iterable[bytes] = ()) -> Iterator[bytes]:
        """The lines of its answer."""
        # The remote shell expands a leading ~/ only outside quotes.
        program = "~/" * self._program.startswith("~/") + shlex.quote(self._program.removeprefix("~/"))
        remote = f"{program} {shlex.join(['remote', verb, self._project_id, *map(str, arguments)])}"
        ssh = shlex.split(os.environ.get("METERSTUDIO_SSH", "ssh"), posix=os.name != "nt")
        command = [*ssh, "-T", *(f"-o{option}" for option in _SSH_OPTIONS), "--", self.host, remote]
        with tempfile.TemporaryFile() as errors:
            try:
                # A session of its own keeps Ctrl+C from it, since a stop must still get through.
                child = subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, start_new_session=True
                )
            except OSError as error:
                raise UserError(
                    tr("ssh cannot be started ({cause}). Install OpenSSH.", cause=error.strerror)
                ) from error
            assert child.stdin and child.stdout
            try:
                with suppress(BrokenPipeError), child.stdin:
                    child.stdin.writelines(send)
                yield from child.stdout
                code = child.wait()
            finally:
                child.kill()
                child.wait()
                child.stdout.close()
            errors.seek(0)
            cause = (errors.read().decode(errors="replace").strip().splitlines() or ["?"])[-1].removeprefix("Error: ")
        if code == 127:
            raise UserError(
                tr(
                    "{host}: MeterStudio was not found there as “{program}”. Give its full path.",
                    host=self.host,
                    program=self._program,
                )
            )
        if code:
            raise (Dropped if code == _SSH_FAILED or code < 0 else UserError)(f"{self.host}: {cause}")

    def events(self, verb: str, *arguments: object, send: Iterable[bytes] = ()) -> Iterator[Event]:
        """A login script may print things of its own, and a dropped connection may leave half a line."""
        lines = self.call(verb, *arguments, send=send)
        return (json.loads(line) for line in lines if line.startswith(b'{"event"') and line.endswith(b"\n"))


class RemoteTraining:
    def __init__(self, server: Server, folder: Path, run: Run, device: str, report: Callable[[Event], None]) -> None:
        self._server, self._folder, self.run, self._device, self._report = server, folder, run, device, report
        self._heard, self._reached = 0, False

    def complete(self, stop: Callable[[], bool]) -> None:
        self._persist(self._send, stop)
        self.run.remote = True
        self.run.save()
        self._persist(lambda: self._follow(stop), stop)
        self._persist(self._fetch, stop)

    def _persist(self, step: Callable[[], None], stop: Callable[[], bool]) -> None:
        """Once the server has answered, losing it is only a delay."""
        lost, heard, pause = None, self._heard, 0.5
        while True:
            try:
                return step()
            except Dropped as error:
                if lost is None or heard != self._heard:
                    lost, heard, pause = time.monotonic(), self._heard, 0.5
                    if self._reached:
                        self._report({"event": "warning", "message": tr("The connection was lost. Trying again…")})
                if not self._reached or stop() or time.monotonic() - lost > _PATIENCE:
                    later = tr("The run goes on there. Resume it to fetch it.") if self.run.remote else ""
                    raise UserError(f"{error} {later}".strip()) from error
                time.sleep(pause := min(2 * pause, 5))

    def _send(self) -> None:
        snapshot = Snapshot.load(self.run.snapshot)
        photos = {example.photo.id: example.photo for example in snapshot.examples}
        (answer,) = self._server.events("lacking", self.run.id, send=[" ".join(photos).encode()])
        self._reached = True
        if answer["has_run"]:
            return

        def files() -> Iterator[bytes]:
            for photo in (photos[photo_id] for photo_id in answer["photos"] if photo_id in photos):
                with suppress(PhotoError):
                    yield from framed(photo.id, without_location(read_file(self._folder / photo.path)))
            there = snapshot.with_photos(lambda photo: replace(photo, path=f"photos/{photo.id}"))
            yield from framed("snapshot.xml", xml.serialised(there.element()))
            if self.run.checkpoint.exists():
                yield from framed(self.run.checkpoint.name, self.run.checkpoint.read_bytes())
            yield from framed("run.json", self.run.serialised())

        self._report({"event": "sending", "photos": len(answer["photos"])})
        list(self._server.call("receive", self.run.id, send=files()))

    def _follow(self, stop: Callable[[], bool]) -> None:
        stopping = False
        for event in self._server.events("follow", self.run.id, self._heard, self._device):
            if stop() and not stopping:
                stopping = True
                list(self._server.call("stop", self.run.id))
            if event["event"] == "waiting":
                continue
            self._heard += 1
            if event["event"] == "point":
                point = {name: value for name, value in event.items() if name not in ("event", "done")}
                if not self.run.curve or point["seconds"] > self.run.curve[-1]["seconds"]:
                    self.run.curve.append(point)
                    self.run.seconds = point["seconds"]
                    self.run.save()
            if event["event"] == "failed":
                raise UserError(f"{self._server.host}: {event['message']}")
            if event["event"] in ("point", "warning"):
                self._report(event)

    def _fetch(self) -> None:
        with tempfile.TemporaryDirectory(".tmp", ".", self.run.folder) as scratch:
            archive, fetched = Path(scratch) / "run.zip", Path(scratch) / "runs" / self.run.id
            with archive.open("wb") as file:
                file.writelines(self._server.call("send", self.run.id))
            fetched.mkdir(parents=True)
            unpack(archive, fetched, lambda done, total: True)
            run = load_run(Path(scratch), self.run.id)
            for part in filter(Path.exists, (run.model_folder, run.checkpoint)):
                if (old := self.run.folder / part.name).is_dir():
                    shutil.rmtree(old)
                part.replace(old)
        self.run = replace(run, folder=self.run.folder, remote=False)
        self.run.save()
        self.run.tidy()
        with suppress(UserError):
            list(self._server.call("forget", self.run.id))
