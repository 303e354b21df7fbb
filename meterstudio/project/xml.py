"""The project's data as XML elements, and back. resources/project.xsd is the contract."""

import os
import re
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import quote, unquote

from lxml import etree

from meterstudio import RESOURCES, UserError
from meterstudio.kinds import Kind, LabelClass, Scale
from meterstudio.kinds.names import NOT_XML
from meterstudio.language import tr
from meterstudio.project.dial_points import DialPoints
from meterstudio.project.files import write_atomically
from meterstudio.project.history import Change, History
from meterstudio.project.model import Box, Labels, Origin, Photo

FORMAT = 3
Element = etree._Element

_ESCAPED_IN_PATHS = re.compile(f"%|{NOT_XML.pattern}")
_DECLARATION = re.compile(rb"^<\?xml[^>]*>", re.MULTILINE)
_GIT_CONFLICT = re.compile(
    rb"^<{7}[^\n]*\n(?P<ours>.*?)(?:^\|{7}.*?)?^={7}\r?\n(?P<theirs>.*?)^>{7}[^\n]*\n?", re.MULTILINE | re.DOTALL
)
_SCALE_ATTRIBUTES = {"unit", "digit-count", "decimals", "minimum", "maximum"}
_NO_SCALE = Scale()
_per_thread = threading.local()


class DamagedFile(UserError):
    """A file of the project cannot be read. The message names it."""


def parse(content: bytes) -> Element:
    """Parse XML from anywhere. Entities are refused."""
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    root = etree.fromstring(content, parser)
    declared = root.getroottree().docinfo.internalDTD
    if declared is not None and any(True for _ in declared.iterentities()):  # type: ignore[union-attr]
        raise etree.LxmlError(tr("it declares XML entities, which are refused"))
    return root


def load(path: Path, tag: str) -> Element:
    """Read a project's file, whose root must be `tag`, and check it against the schema."""
    with _reading(path):
        return _checked(parse(path.read_bytes()), path, tag)


def load_versions(path: Path, tag: str) -> list[Element]:
    """Like `load`, for a file in which a git merge may have left several versions."""
    with _reading(path):
        content = path.read_bytes()
        try:
            roots = [parse(content)]
        except etree.XMLSyntaxError:
            versions = _split_versions(content, tag)
            if len(versions) < 2:
                raise
            roots = [parse(version) for version in versions]
        return [_checked(root, path, tag) for root in roots]


def _split_versions(content: bytes, tag: str) -> list[bytes]:
    """Git leaves versions between conflict markers or, with its union driver, one after the other."""
    sides = [content]
    if _GIT_CONFLICT.search(content):
        sides = [_GIT_CONFLICT.sub(side, content) for side in (rb"\g<ours>", rb"\g<theirs>")]
    start = re.compile(rb"^(?=<%s[ />])" % tag.encode(), re.MULTILINE)
    return [part for side in sides for part in start.split(_DECLARATION.sub(b"", side)) if part.strip()]


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DamagedFile(tr("{file}: cannot be opened ({cause}).", file=path, cause=error.strerror)) from error
    except etree.LxmlError as error:
        raise DamagedFile(tr("{file}: damaged, and left as it is ({cause}).", file=path, cause=error)) from error


def _checked(root: Element, path: Path, tag: str) -> Element:
    version = root.get("format", "")
    if version.isdecimal() and float(version) > FORMAT:
        message = tr(
            "{file}: made by a newer MeterStudio (format {version}). Update MeterStudio to open it.",
            file=path,
            version=version,
        )
        raise UserError(message)
    # A schema keeps its errors in itself, so threads cannot share one.
    if not hasattr(_per_thread, "schema"):
        _per_thread.schema = etree.XMLSchema(etree.fromstring((RESOURCES / "project.xsd").read_bytes()))
    _per_thread.schema.assertValid(root)
    if root.tag != tag:
        raise DamagedFile(tr("{file}: holds <{found}> where <{tag}> belongs.", file=path, found=root.tag, tag=tag))
    return root


def serialised(root: Element) -> bytes:
    """An indented XML file."""
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def one_line(root: Element) -> bytes:
    """An XML file with all its elements on one line, so that git keeps two versions whole and never mixes them."""
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n"


def save(path: Path, root: Element) -> None:
    write_atomically(path, serialised(root))


def element(tag: str, children: list[Element] | None = None, /, **attributes: object) -> Element:
    """Make an element. Attributes that are None or False are left out, and underscores in names become hyphens."""
    given = ((name, value) for name, value in attributes.items() if value is not None and value is not False)
    made = etree.Element(tag, {_spelt(name): "true" if value is True else str(value) for name, value in given})
    made.extend(children or ())
    return made


def text(tag: str, content: str, /, **attributes: object) -> Element:
    """Make an element that holds text."""
    made = element(tag, None, **attributes)
    made.text = content
    return made


@cache
def _spelt(name: str) -> str:
    return name.strip("_").replace("_", "-")


def flag(node: Element, name: str) -> bool:
    return node.get(name) == "true"


def _integer(node: Element, name: str) -> int | None:
    given = node.get(name)
    return None if given is None else int(given)


def number(node: Element, name: str) -> float | None:
    given = node.get(name)
    return None if given is None else float(given)


def _words(node: Element, name: str) -> tuple[str, ...]:
    return tuple(map(sys.intern, node.get(name, "").split()))


def scale_from(node: Element) -> Scale:
    if _SCALE_ATTRIBUTES.isdisjoint(node.keys()):
        return _NO_SCALE
    return Scale(
        unit=node.get("unit"),
        digit_count=_integer(node, "digit-count"),
        decimals=_integer(node, "decimals"),
        minimum=number(node, "minimum"),
        maximum=number(node, "maximum"),
    )


def history_text(history: History) -> str | None:
    return " ".join(":".join(change) for change in history) or None


def history_from(node: Element) -> History:
    return tuple(Change(*word.split(":")) for word in node.get("history", "").split())


def class_element(label_class: LabelClass, earlier: Sequence[str] = ()) -> Element:
    values = [text("value", value) for value in label_class.values]
    plain = {name: value for name, value in vars(label_class).items() if name not in ("scale", "values", "aliases")}
    return element("class", values, **plain, **vars(label_class.scale), earlier=" ".join(earlier) or None)


def class_from(node: Element) -> LabelClass:
    return LabelClass(
        name=node.get("name", ""),
        kind=Kind(node.get("kind", "")),
        colour=node.get("colour", ""),
        scale=scale_from(node),
        round_down=flag(node, "round-down"),
        divisions=_integer(node, "divisions"),
        counterclockwise=flag(node, "counterclockwise"),
        wraps=flag(node, "wraps"),
        values=tuple(value.text or "" for value in node),
        id=node.get("id", ""),
    )


def photo_element(photo: Photo, edits: int | None = None) -> Element:
    return element(
        "photo",
        id=photo.id,
        name=photo.name,
        folder=photo.folder,
        path=_ESCAPED_IN_PATHS.sub(lambda match: quote(os.fsencode(match[0])), photo.path),
        width=photo.width,
        height=photo.height,
        taken=photo.taken,
        look=photo.dhash,
        removed=photo.removed,
        stamp=photo.stamp or None,
        edits=edits,
    )


def photo_from(node: Element) -> Photo:
    # Opening a project calls this for every photo, so it does as little as it can.
    get = node.get
    path = get("path", "")
    return Photo(
        get("id", ""),
        get("name", ""),
        sys.intern(get("folder", "")),
        unquote(path, errors="surrogateescape") if "%" in path else path,
        int(get("width", "")),
        int(get("height", "")),
        get("taken", ""),
        get("look", ""),
        get("removed") == "true",
        get("stamp", ""),
    )


def labels_element(labels: Labels) -> Element:
    return element(
        "labels",
        [box_element(box) for box in labels.boxes],
        checked=labels.checked,
        meter_id=labels.meter_id,
        covers=" ".join(labels.covers) or None,
        revisions=" ".join(labels.revisions) or None,
        reserved=labels.reserved,
        history=history_text(labels.history),
    )


def labels_content(labels: Labels) -> bytes:
    """The content of a photo's label file."""
    return one_line(labels_element(labels))


def labels_from(node: Element) -> Labels:
    return Labels(
        boxes=tuple(map(box_from, node)),
        checked=flag(node, "checked"),
        meter_id=node.get("meter-id"),
        covers=_words(node, "covers"),
        revisions=_words(node, "revisions"),
        reserved=flag(node, "reserved"),
        history=history_from(node),
    )


def box_element(box: Box) -> Element:
    return element(
        "box",
        id=box.id,
        class_=box.class_id,
        x=box.x,
        y=box.y,
        width=box.width,
        height=box.height,
        angle=box.angle,
        reading=box.reading,
        unreadable=box.unreadable,
        suggested=box.suggested,
        confidence=(box.confidence or 0) if box.origin is Origin.MODEL else None,
        unplaced=box.unplaced,
        outline=" ".join(str(each) for point in box.outline for each in point) or None,
        dial=box.dial and box.dial.as_text(),
        **vars(box.scale),
    )


def box_from(node: Element) -> Box:
    outline = [float(each) for each in node.get("outline", "").split()]
    x, y, width, height = (float(node.get(name, "")) for name in ("x", "y", "width", "height"))
    return Box(
        sys.intern(node.get("class", "")),
        x,
        y,
        width,
        height,
        angle=number(node, "angle"),
        reading=node.get("reading"),
        unreadable=flag(node, "unreadable"),
        outline=tuple(zip(outline[::2], outline[1::2], strict=False)),
        scale=scale_from(node),
        origin=_origin(node),
        id=node.get("id", ""),
        confidence=number(node, "confidence"),
        unplaced=flag(node, "unplaced"),
        dial=DialPoints.from_text(node.get("dial", "")) if "dial" in node.attrib else None,
    )


def _origin(node: Element) -> Origin:
    if not flag(node, "suggested"):
        return Origin.PERSON
    return Origin.DRAFT if node.get("confidence") is None else Origin.MODEL
