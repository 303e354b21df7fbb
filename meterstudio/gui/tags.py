"""The words shown for labels."""

from meterstudio.project.model import Box, Kind, LabelClass

KIND_HINTS = {
    Kind.DIGITS: "A wheel counter, LCD or LED display. Draw a box and type the reading.",
    Kind.DIAL: "A gauge with a needle. Draw a box around it and type the value.",
    Kind.STATE: "One of a few values, such as a lamp's on or off, or a maker. Draw a box and type which.",
    Kind.CODE: "A barcode or QR code. Just draw a box: a trained model finds and decodes it.",
    Kind.OBJECT: "Something to find and not to read, such as a nameplate.",
    Kind.CHARACTER: "One character, named by the class, for labels that have a box per character.",
}


def box_tag(box: Box, label_class: LabelClass | None) -> str:
    if label_class is None:
        return "unknown class"
    reading = "unreadable" if box.unreadable else box.reading or ("no reading" if label_class.kind.is_typed else "")
    return f"{label_class.name} · {reading}" if reading else label_class.name
