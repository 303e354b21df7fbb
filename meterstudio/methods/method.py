"""What a method declares.

A declaration names its code as `module:attribute`, as entry points do, and that code is imported only when it is
used. So listing the methods loads neither OpenCV nor PyTorch.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from meterstudio.kinds import Kind
from meterstudio.language import QT_TR_NOOP
from meterstudio.methods.settings import Settings


@dataclass(frozen=True)
class Network:
    """One network of a method. It takes a batch of 8-bit images (batch, height, width, channels)."""

    name: str
    """Of its ONNX file, and the prefix of its weights."""
    size_from: str | None = None
    """The attribute of `ModelConfig` that holds its input's width and height. None if it takes any size."""
    channels: int = 3
    title: str = QT_TR_NOOP("Network")
    """Its name in the window. Pass it to `tr`."""
    any_width: bool = False
    """Only its input's height is fixed."""
    is_tuned: bool = True
    """If not, every model has it as the starter models do, and it is stored as ONNX alone."""
    is_quantised: bool = False
    """It is as accurate in 8 bits, and is exported so."""


@dataclass(frozen=True)
class NetworkInput:
    """The images that a network takes in one particular model."""

    size: tuple[int, int] | None
    """Width and height. None for any multiple of 32."""
    channels: int
    any_width: bool = False


@dataclass(frozen=True)
class Method:
    """A way to find and read meters, and to train for it."""

    name: str
    summary: str
    networks: tuple[Network, ...]
    """All that a model of this method may have. One has only those that its classes need."""
    detector: str
    """Makes a `Detector` from a model's config and runner."""
    recipe: str
    """The module of `training` whose `prepare` makes its `Recipe`."""
    recognizers: dict[Kind, str] = field(default_factory=dict)
    """Each makes a `Recognizer` from a model's config and runner. Other kinds get the standard one."""
    refines: bool = False
    """Reading may correct the detector's boxes, scores and characters. A paper's are reported as they come."""
    kinds: frozenset[Kind] = frozenset(Kind)
    """The kinds that it can learn."""
    needs: frozenset[Kind] = frozenset()
    """The kinds that a project must have."""
    second_stage_kinds: frozenset[Kind] = frozenset()
    """The kinds that a recognizer finds inside a box, and that the detector does not know."""
    seconds: int = 120
    """What it needs with its quick settings, on two fast cores."""
    paper: Settings | None = None
    quick: Settings | None = None
    additions: dict[str, str] = field(default_factory=dict)
    """What the paper adds, by the name that switches it off."""
    fallback_detectors: dict[str, str] = field(default_factory=dict)
    """The detector to use when an addition is switched off, by that addition's name."""
    work: dict[str, float] = field(default_factory=dict)
    """Each network's time for one picture with the paper's settings, in billions of multiplications' worth."""

    def suits(self, kinds: Iterable[Kind]) -> bool:
        """Whether it can be trained on classes of these kinds."""
        return self.needs <= set(kinds) <= self.kinds

    def network(self, name: str) -> Network:
        """The declaration of one of its networks."""
        return {network.name: network for network in self.networks}[name]

    def detector_without(self, off: Collection[str]) -> str:
        """Its detector when these additions are switched off."""
        return next((detector for name, detector in self.fallback_detectors.items() if name in off), self.detector)
