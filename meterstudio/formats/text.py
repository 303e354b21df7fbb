"""Text files, in whatever encoding they were saved."""

from pathlib import Path

from charset_normalizer import from_bytes

from meterstudio.imaging.decoding import read_file


def read_text(path: Path) -> str:
    return str(from_bytes(read_file(path), preemptive_behaviour=False).best() or "")
