"""The server's side. Training runs apart from any connection, and writes its events to a file that can be followed."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from meterstudio import UserError
from meterstudio.project import locks
from meterstudio.project.files import write_atomically
from meterstudio.project.runs import load_run, runs_folder
from meterstudio.remote.wire import Event, unframed

_ID = re.compile("[0-9a-f]{32}")
_RUN_FILES = ("snapshot.xml", "checkpoint.safetensors", "run.json")


class Hosted:
    """One run of someone's project. Photos are kept for their next run."""

    def __init__(self, project_id: str, run_id: str) -> None:
        if not _ID.fullmatch(project_id) or not re.fullmatch(r"[\w-]+", run_id):
            raise UserError("That is not a project's id and a run's.")
        home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "meterstudio"
        self.project, self.run_id = home / project_id, run_id
        self.folder = runs_folder(self.project) / run_id
        self.events, self.stop_file, self._log = (self.folder / name for name in ("events.jsonl", "stop", "log.txt"))
        for folder in (home, self.project, self.project / "photos", self.folder):
            folder.mkdir(0o700, parents=True, exist_ok=True)

    def lacking(self, photo_ids: list[str]) -> Event:
        have = {path.name for path in (self.project / "photos").iterdir()}
        lacking = [photo_id for photo_id in photo_ids if photo_id not in have]
        return {"event": "lacking", "photos": lacking, "has_run": (self.folder / "run.json").exists()}

    def receive(self, stream: IO[bytes]) -> None:
        for name, content in unframed(stream):
            if name not in _RUN_FILES and not _ID.fullmatch(name):
                raise UserError(f"{name!a} is not a file of a run.")
            write_atomically((self.folder if name in _RUN_FILES else self.project / "photos") / name, content)

    def _is_running(self) -> bool:
        try:
            locks.acquire(self.folder, "")()
        except locks.Busy:
            return True
        return False

    def _lines(self) -> list[bytes]:
        return self.events.read_bytes().split(b"\n")[:-1] if self.events.exists() else []

    def follow(self, heard: int, device: str) -> Iterator[Event]:
        """Starts the run, or takes it up again if the server went down, unless it is running or over."""
        worker, beat = None, 0.0
        while True:
            running, lines = self._is_running() or bool(worker and worker.poll() is None), self._lines()
            yield from map(json.loads, lines[heard:])
            heard = max(heard, len(lines))
            if not running:
                if lines and json.loads(lines[-1])["event"] == "finished":
                    return
                if worker:
                    cause = self._log.read_text(errors="replace").strip().splitlines() or ["Training was ended there."]
                    yield {"event": "failed", "message": cause[-1].removeprefix("Error: ")}
                    return
                command = [
                    sys.executable,
                    "-P",
                    "-m",
                    "meterstudio",
                    "remote",
                    "work",
                    self.project.name,
                    self.run_id,
                    device,
                ]
                with self._log.open("wb") as log:
                    worker = subprocess.Popen(
                        command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
                    )
            if time.monotonic() - beat > 0.5:
                beat = time.monotonic()
                yield {"event": "waiting"}
            time.sleep(0.1)

    def record(self, event: Event) -> None:
        with self.events.open("a") as file:
            file.write(json.dumps(event) + "\n")

    def send(self, stream: IO[bytes]) -> None:
        run = load_run(self.project, self.run_id)
        with zipfile.ZipFile(stream, "w") as archive:
            for file in filter(Path.exists, [self.folder / "run.json", run.checkpoint, *run.model_folder.iterdir()]):
                archive.write(file, file.relative_to(self.folder))

    def forget(self) -> None:
        shutil.rmtree(self.folder)
