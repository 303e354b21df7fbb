"""Files on a stream: a line with a name and a size, then that many bytes."""

from collections.abc import Iterator
from typing import IO, Any

from meterstudio import UserError

Event = dict[str, Any]


def framed(name: str, content: bytes) -> Iterator[bytes]:
    yield f"{name} {len(content)}\n".encode()
    yield content


def unframed(stream: IO[bytes]) -> Iterator[tuple[str, bytes]]:
    while heading := stream.readline(200):
        name, _, size = heading.decode(errors="replace").strip().partition(" ")
        if not size.isdecimal() or len(content := stream.read(int(size))) < int(size):
            raise UserError("The files were cut short on their way.")
        yield name, content
