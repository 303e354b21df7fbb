"""The methods that can be trained."""

from dataclasses import dataclass

from meterstudio import UserError
from meterstudio.project.model import Kind

SHORTEST_TRAINING = 10
"""Seconds. Starting PyTorch and exporting take about half of that."""


@dataclass(frozen=True)
class Method:
    name: str
    summary: str
    kinds: frozenset[Kind]
    recipe: str
    """The engine's module that holds its heavy half, imported only to train."""
    seconds: int = 120


DEFAULT_METHOD = Method(
    "find-and-read",
    "Finds each box, straightens it and reads it, starting from the starter models.",
    frozenset(Kind),
    "meterstudio.engine.find_and_read",
)
METHODS = {method.name: method for method in [DEFAULT_METHOD]}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise UserError(f"There is no method called {name}. Choose from: {', '.join(METHODS)}.")
    return METHODS[name]
