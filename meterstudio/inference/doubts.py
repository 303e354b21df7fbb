"""The reasons for which a person should check a reading."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Self

from meterstudio.language import QT_TR_NOOP, tr


class Doubt(StrEnum):
    """A reason to check a reading. Its value is a code that programs may rely on.

    The members are in order of precedence: of a result's doubts, the first is the one shown where only one fits.
    """

    _message: str
    _advice: str

    def __new__(cls, code: str, message: str = "", advice: str = "") -> Self:
        member = str.__new__(cls, code)
        member._value_ = code
        member._message = message
        member._advice = advice
        return member

    MIRRORED = (
        "mirrored",
        QT_TR_NOOP("The photo looks mirrored."),
        QT_TR_NOOP("Take it again with the back camera, or tick “Mirrored” (--flip) when you read it."),
    )
    NOT_A_VALUE = (
        "not_a_value",
        QT_TR_NOOP("The display shows a time, a message or a lamp test, and not a value."),
        QT_TR_NOOP("Wait or press the meter's button until it shows the reading, and take the photo again."),
    )
    DARK_DIGIT = (
        "dark_digit",
        QT_TR_NOOP("A digit inside the row is dark."),
        QT_TR_NOOP("Take the photo again. If the digit stays dark, the display is faulty."),
    )
    SPLIT_ROW = (
        "split_row",
        QT_TR_NOOP("It may be one part of a longer row that is partly hidden."),
        QT_TR_NOOP("Uncover the whole row and take the photo again, or set the class's number of digits."),
    )
    READERS_DISAGREE = (
        "readers_disagree",
        QT_TR_NOOP("A second look gave another reading."),
        QT_TR_NOOP("Compare the reading with the photo."),
    )
    SCALE_CLASH = (
        "scale_clash",
        QT_TR_NOOP("The dial's face shows another range or unit than was given."),
        QT_TR_NOOP("Compare the range and unit of the class or meter with the dial, and correct or clear them."),
    )
    UNEVEN_SCALE = (
        "uneven_scale",
        QT_TR_NOOP("Panel meters often have an uneven scale. Label a few and train, to learn it."),
        QT_TR_NOOP("Compare the value with the numerals beside the needle."),
    )
    CUT_OFF = (
        "cut_off",
        QT_TR_NOOP("It may be cut off by the edge of the photo."),
        QT_TR_NOOP("Take the photo again with some room around the meter."),
    )
    SHORT_ROW = (
        "short_row",
        QT_TR_NOOP("It is so short that it may be one part of a longer row."),
        QT_TR_NOOP("Check that no digit is missing, or set the class's number of digits."),
    )
    ZERO_ASSUMED = (
        "zero_assumed",
        QT_TR_NOOP("Its zero is taken to be at the top of the photo."),
        QT_TR_NOOP("Check that the meter is upright in the photo."),
    )
    RANGE_ASSUMED = (
        "range_assumed",
        QT_TR_NOOP("The dials of {name} have several ranges, and this one is taken to have the class's."),
        QT_TR_NOOP("Check the range on the dial, or make a class for each range."),
    )
    TOO_SMALL = (
        "too_small",
        QT_TR_NOOP("It is too small in the photo."),
        QT_TR_NOOP("Take the photo again from closer."),
    )
    OFF_SCALE = (
        "off_scale",
        QT_TR_NOOP("The needle is off the scale."),
        QT_TR_NOOP("Check where the needle stands, and whether the gauge is faulty or overloaded."),
    )
    UNTAUGHT_SCALE = (
        "untaught_scale",
        QT_TR_NOOP("No label has taught this part of the scale."),
        QT_TR_NOOP("Label a few photos with the needle here, and train again."),
    )
    NO_NEEDLE = (
        "no_needle",
        QT_TR_NOOP("No needle can be made out."),
        QT_TR_NOOP("Wipe the glass, and take the photo again from the front, without glare."),
    )
    UNCLEAR_SCALE = (
        "unclear_scale",
        QT_TR_NOOP("Too few of the scale's numerals can be read."),
        QT_TR_NOOP("Check the value against the dial. Take the photo from closer, or enter the range."),
    )
    UNCLEAR_CARRY = (
        "unclear_carry",
        QT_TR_NOOP("A wheel or pointer does not agree with the one to its right."),
        QT_TR_NOOP("Compare the reading with the photo, or take it again from straight ahead."),
    )
    LONE_ONE = (
        "lone_one",
        QT_TR_NOOP("The edge of a blank display can pass for a lone 1."),
        QT_TR_NOOP("Check that the display is switched on."),
    )
    UNEXPECTED_DIGITS = (
        "unexpected_digits",
        QT_TR_NOOP("It does not have the digits expected of {name}."),
        QT_TR_NOOP("Check the reading, and the class's number of digits and decimals."),
    )
    NO_DIGITS = (
        "no_digits",
        QT_TR_NOOP("No digits can be made out."),
        QT_TR_NOOP("Wipe the glass, and take the photo again from the front, without glare."),
    )
    ILLEGIBLE = (
        "illegible",
        QT_TR_NOOP("The display looks covered, blurred or blank."),
        QT_TR_NOOP("Wipe the glass, and take the photo again from the front, without glare."),
    )
    ORIENTATION = (
        "orientation",
        QT_TR_NOOP("It is unclear which way is up."),
        QT_TR_NOOP("Check that the meter is upright in the photo."),
    )
    PARTLY_HIDDEN = (
        "partly_hidden",
        QT_TR_NOOP("Part of it may be hidden, or it may not be a meter's display."),
        QT_TR_NOOP("Check that the box holds the whole display."),
    )
    MISSING_CHARACTER = (
        "missing_character",
        QT_TR_NOOP("A character may be missing or misread."),
        QT_TR_NOOP("Compare the reading with the photo."),
    )
    UNKNOWN_STATE = (
        "unknown_state",
        QT_TR_NOOP("It looks like none of the states that were labelled."),
        QT_TR_NOOP("Label a few photos with this state, and train again."),
    )
    UNDECODABLE = (
        "undecodable",
        QT_TR_NOOP("The code cannot be decoded."),
        QT_TR_NOOP("Take the photo again from closer."),
    )
    DECIMALS = (
        "decimals",
        QT_TR_NOOP("It is unclear where the decimals begin."),
        QT_TR_NOOP("Look for red wheels, a frame or a point, or set the number of decimals."),
    )
    LOW_CONFIDENCE = (
        "low_confidence",
        QT_TR_NOOP("The model is not sure enough."),
        QT_TR_NOOP("Compare the reading with the photo. Training on photos like this one makes the model surer."),
    )
    UNSETTLED = (
        "unsettled",
        QT_TR_NOOP("The reading has not settled yet."),
        QT_TR_NOOP("Hold the camera still for a moment."),
    )

    def message(self, class_name: str) -> str:
        """What is doubted about a reading of this class, in the user's language."""
        return tr(self._message, name=class_name)

    @property
    def advice(self) -> str:
        """What to do about it, in the user's language."""
        return tr(self._advice)

    @property
    def calls_for_retake(self) -> bool:
        """Whether its advice is to take the photo again, which is easy only while one still stands at the meter."""
        return self in _CURED_BY_A_BETTER_PHOTO


_CURED_BY_A_BETTER_PHOTO = frozenset(
    {
        Doubt.MIRRORED,
        Doubt.NOT_A_VALUE,
        Doubt.DARK_DIGIT,
        Doubt.SPLIT_ROW,
        Doubt.CUT_OFF,
        Doubt.TOO_SMALL,
        Doubt.NO_NEEDLE,
        Doubt.UNCLEAR_SCALE,
        Doubt.UNCLEAR_CARRY,
        Doubt.NO_DIGITS,
        Doubt.ILLEGIBLE,
        Doubt.UNDECODABLE,
    }
)


def by_precedence(doubts: Iterable[Doubt]) -> tuple[Doubt, ...]:
    """The doubts, each once, with the one to show first."""
    raised = set(doubts)
    return tuple(doubt for doubt in Doubt if doubt in raised)


class Doubted:
    """Something that holds evidence for a reading, and the doubts that limit it."""

    evidence: float
    doubts: tuple[Doubt, ...]

    def add_doubt(self, doubt: Doubt, max_evidence: float = 1) -> None:
        """Keep one more doubt, and lower the evidence to `max_evidence` if it is higher."""
        self.doubts = by_precedence((*self.doubts, doubt))
        self.evidence = min(self.evidence, max_evidence)
