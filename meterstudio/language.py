"""Messages in the user's language, for code that knows nothing of Qt. The window plugs Qt's translator in."""

from collections.abc import Callable

LANGUAGE_VARIABLE = "METERSTUDIO_LANGUAGE"
_translate: Callable[[str], str] = str


def translate_with(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def tr(text: str, /, **values: object) -> str:
    """`text` must be a literal, for lupdate to find it. Its {names} are filled in after translating."""
    return _translate(text).format_map(values) if values else _translate(text)


def counted(count: int, one: str, many: str) -> str:
    """counted(3, tr("{} photo"), tr("{} photos"))"""
    return (one if count == 1 else many).format(f"{count:,}")


def QT_TR_NOOP(text: str) -> str:
    """Marks a constant for lupdate, which knows this name. Pass the constant to `tr` when it is shown."""
    return text
