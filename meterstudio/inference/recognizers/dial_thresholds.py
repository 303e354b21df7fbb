"""The tuned numbers by which a dial is read and doubted."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DialThresholds:
    """What the dial recognizer decides by. Radii are in pixels of the upright photo."""

    tta_scales: tuple[float, ...] = (1.0, 0.94, 1.06)
    """The sizes of the crops that both networks see. The aligner's are also turned by the size less 1, in radians."""
    min_one_crop_evidence: float = 0.9
    """With less evidence from the first of those crops, the others are looked at too."""
    hopeless_likeness: float = 0.15
    """Unless it is less likely than this to be a legible dial at all."""
    min_likeness_for_print: float = 0.25
    """The print of what is less likely to be one is not read."""
    tta_spread: float = 0.04
    """The evidence is a Gaussian, of this width, in how far apart those crops put the fraction."""
    max_pivot_offset: float = 0.4
    """A wrapping dial's pivot is in the middle of its box. One found further off, in half-boxes, is not believed."""
    min_wrapping: float = 0.5
    """From this probability on, a dial is taken to wrap, where the model is left to decide."""
    narrow_span: float = 0.4
    """A scale of less, in turns, is a panel meter's, whose ticks may be unevenly spaced."""
    min_top_certainty: float = 0.5
    max_upright_turn: float = 0.04
    """A face is turned before its print is read if the reader is that certain that it leans by more, in turns."""
    min_scale_evidence: float = 0.8
    """Under this, a scale's numerals are unclear: they neither make a value sure nor contradict a given range."""
    min_guess_evidence: float = 0.1
    """Under this, they are taken for chance marks, and give no value at all."""
    max_mirrored_logit: float = -1
    """Above these log-odds, from the dial reader and the print together, the photo may be mirrored."""
    max_mirror_gain: float = 0.3
    """So it may if a scale has this much more evidence in the face's mirror image."""
    min_legible: float = 0.5
    """Under this probability, no needle can be made out."""
    off_scale_margin: float = 0.03
    """The share of the scale by which a needle may pass either end, as one does that rests on its pin."""
    min_radius: float = 32
    """A smaller gauge's ticks run together."""
    min_wrapping_radius: float = 12
    """A sub-dial has only a thick pointer to be seen."""
    doubted_evidence: float = 0.3
    """The most evidence that a doubted dial keeps."""
    uneven_evidence: float = 0.5
    """The most that a panel meter keeps while its scale has not been learnt."""
    base_support: float = 0.5
    """The share of its score that any detection keeps. It gains the rest by being a legible dial."""


THRESHOLDS = DialThresholds()
