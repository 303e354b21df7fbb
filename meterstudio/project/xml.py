"""The project's data as XML elements, and back. resources/project.xsd is the contract."""

import os
import re
import threading
from pathlib import Path
from urllib.parse import quote, unquote

from lxml import etree

from meterstudio import RESOURCES, UserError
from meterstudio.project.files import write_atomically
from meterstudio.project.model import Box, Kind, LabelClass, Labels, Photo, Scale
from meterstudio.project.typed import NOT_XML

FORMAT = 1
Element = etree._Element

_ESCAPED_IN_PATHS = re.compile(f"%|{NOT_XML.pattern}")
_per_thread = threading.local()


class DamagedFile(UserError):
    pass


def load(path: Path, tag: str) -> Element:
    if not hasattr(_per_thread, "schema"):
        _per_thread.schema = etree.XMLSchema(etree.fromstring((RESOURCES / "project.xsd").read_bytes()))
    try:
        root = etree.fromstring(path.read_bytes(), etree.XMLParser(resolve_entities=False, remove_comments=True))
        version = root.get("format", "")
        if version.isdecimal() and int(version) > FORMAT:
            raise UserError(f"{path}: made by a newer MeterStudio (format {version}). Update MeterStudio to open it.")
        _per_thread.schema.assertValid(root)
    except OSError as error:
        raise DamagedFile(f"{path}: cannot be opened ({error.strerror}).") from error
    except etree.LxmlError as error:
        raise DamagedFile(f"{path}: damaged, and left as it is ({error}).") from error
    if root.tag != tag:
        raise DamagedFile(f"{path}: holds <{root.tag}> where <{tag}> belongs.")
    return root


def save(path: Path, root: Element) -> None:
    content = etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
    write_atomically(path, content)


def element(tag: str, children: list[Element] | None = None, /, **attributes: object) -> Element:
    """Attributes that are None or False are left out."""
    made = etree.Element(tag)
    for name, value in attributes.items():
        if value is not None and value is not False:
            made.set(name.strip("_").replace("_", "-"), "true" if value is True else str(value))
    made.extend(children or ())
    return made


def flag(node: Element, name: str) -> bool:
    return node.get(name) == "true"


def _integer(node: Element, name: str) -> int | None:
    return None if (text := node.get(name)) is None else int(text)


def _number(node: Element, name: str) -> float | None:
    return None if (text := node.get(name)) is None else float(text)


def _scale(node: Element) -> Scale:
    counts = _integer(node, "digit-count"), _integer(node, "decimals")
    return Scale(node.get("unit"), *counts, _number(node, "minimum"), _number(node, "maximum"))


def class_element(label_class: LabelClass) -> Element:
    values = [element("value") for _ in label_class.values]
    for node, value in zip(values, label_class.values, strict=True):
        node.text = value
    plain = {name: value for name, value in vars(label_class).items() if name not in ("scale", "values")}
    return element("class", values, **plain, **vars(label_class.scale))


def class_from(node: Element) -> LabelClass:
    return LabelClass(
        name=node.get("name", ""),
        kind=Kind(node.get("kind", "")),
        colour=node.get("colour", ""),
        scale=_scale(node),
        round_down=flag(node, "round-down"),
        divisions=_integer(node, "divisions"),
        counterclockwise=flag(node, "counterclockwise"),
        wraps=flag(node, "wraps"),
        values=tuple(value.text or "" for value in node),
        id=node.get("id", ""),
    )


def photo_element(photo: Photo) -> Element:
    path = _ESCAPED_IN_PATHS.sub(lambda match: quote(os.fsencode(match[0])), photo.path)
    size = {"width": photo.width, "height": photo.height}
    return element(
        "photo",
        None,
        id=photo.id,
        name=photo.name,
        folder=photo.folder,
        path=path,
        **size,
        taken=photo.taken,
        look=photo.look,
    )


def photo_from(node: Element) -> Photo:
    get = node.get
    path = unquote(get("path", ""), errors="surrogateescape")
    width, height = int(get("width", "")), int(get("height", ""))
    return Photo(
        get("id", ""), get("name", ""), get("folder", ""), path, width, height, get("taken", ""), get("look", "")
    )


def labels_element(labels: Labels) -> Element:
    return element(
        "labels",
        [_box_element(box) for box in labels.boxes],
        checked=labels.checked,
        meter_id=labels.meter_id,
        covers=" ".join(labels.covers) or None,
        revisions=" ".join(labels.revisions) or None,
    )


def labels_from(node: Element) -> Labels:
    covers, revisions = (tuple(node.get(name, "").split()) for name in ("covers", "revisions"))
    return Labels(tuple(map(_box_from, node)), flag(node, "checked"), node.get("meter-id"), covers, revisions)


def _box_element(box: Box) -> Element:
    plain = {name: value for name, value in vars(box).items() if name not in ("class_id", "outline", "scale")}
    outline = " ".join(str(number) for point in box.outline for number in point)
    return element("box", None, class_=box.class_id, **plain, outline=outline or None, **vars(box.scale))


def _box_from(node: Element) -> Box:
    outline = [float(number) for number in node.get("outline", "").split()]
    x, y, width, height = (float(node.get(name, "")) for name in ("x", "y", "width", "height"))
    return Box(
        node.get("class", ""),
        x,
        y,
        width,
        height,
        angle=_number(node, "angle"),
        reading=node.get("reading"),
        unreadable=flag(node, "unreadable"),
        outline=tuple(zip(outline[::2], outline[1::2], strict=False)),
        scale=_scale(node),
        suggested=flag(node, "suggested"),
        id=node.get("id", ""),
    )
