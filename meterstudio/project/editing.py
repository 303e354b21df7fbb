"""The edits that a person makes to labels and classes. Every function returns a new value.

`class_ids` are always the ids of the project's classes, which a photo covers once a person has labelled it.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from meterstudio import UserError
from meterstudio.kinds import LabelClass, Setting, parse_reading
from meterstudio.kinds.dial import is_off_scale
from meterstudio.language import tr
from meterstudio.project.matching import holds_point, readings_differ, same_object
from meterstudio.project.model import Box, Labels, Origin


def with_boxes(labels: Labels, boxes: Iterable[Box], class_ids: Sequence[str]) -> Labels:
    """Replace a photo's boxes. If its labels change, it is no longer checked."""
    edited = replace(labels, boxes=tuple(boxes))
    before, after = labels.human_boxes, edited.human_boxes
    if after == before:
        return edited
    # Adding a box is labelling the photo afresh; moving one says nothing of classes made since.
    covers = class_ids if len(after) > len(before) else labels.covers
    return replace(edited, checked=False, covers=tuple(dict.fromkeys((*covers, *(box.class_id for box in after)))))


def change_boxes(labels: Labels, changed: Iterable[Box], class_ids: Sequence[str]) -> Labels:
    """Put edited boxes in place of those with their ids.

    An edited suggestion becomes a draft and not a label, since moving a box says nothing of its reading.
    """
    by_id = {box.id: box for box in changed}

    def edited(old: Box) -> Box:
        box = by_id.get(old.id, old)
        if box.bounds != old.bounds and box.dial and not holds_point(box, box.dial.marks[len(box.dial.marks) // 2]):
            # The box has left the dial that its points mark.
            box = replace(box, dial=None)
        if box == old or not box.suggested:
            return box
        return replace(box.drafted, unplaced=old.unplaced and box.bounds == old.bounds)

    return with_boxes(labels, map(edited, labels.boxes), class_ids)


def delete_boxes(labels: Labels, box_ids: Collection[str], class_ids: Sequence[str]) -> Labels:
    return with_boxes(labels, (box for box in labels.boxes if box.id not in box_ids), class_ids)


def discard_suggestions(labels: Labels) -> Labels:
    """Drop a model's suggestions. Drafts go only when nothing else is dashed, so that they never go unnoticed."""
    has_suggestions = any(box.origin is Origin.MODEL for box in labels.boxes)
    return replace(labels, boxes=tuple(labels.protected_boxes if has_suggestions else labels.human_boxes))


def set_reading(labels: Labels, box_id: str, reading: str | None, unreadable: bool, class_ids: Sequence[str]) -> Labels:
    """Set a box's reading, which also accepts the box."""
    boxes = (
        replace(with_typed_reading(box, reading), unreadable=unreadable) if box.id == box_id else box
        for box in labels.boxes
    )
    return with_boxes(labels, boxes, class_ids)


def with_typed_reading(box: Box, reading: str | None) -> Box:
    """The box as a label with a person's reading. A range that this reading cannot be on was misread, and goes."""
    scale = box.scale
    if reading and is_off_scale(reading, scale):
        scale = replace(scale, minimum=None, maximum=None)
    return replace(box.accepted, reading=reading, scale=scale)


def in_class(box: Box, label_class: LabelClass) -> Box:
    """The box in another class. It keeps its reading if that suits the class."""
    reading = box.reading
    if label_class.kind.spec.is_typed:
        try:
            reading = parse_reading(reading or "", label_class)
        except UserError:
            reading = None
    dial = box.dial if label_class.kind.spec.is_continuous else None
    return replace(box, class_id=label_class.id, reading=reading, dial=dial)


def rival_drafts(labels: Labels) -> list[Box]:
    """The drafts that say something else about an object that has a label, as a merge or an import may leave."""
    drafts = [box for box in labels.boxes if box.origin is Origin.DRAFT]
    return [draft for draft in drafts if any(_contradicts(draft, own) for own in labels.human_boxes)]


def _contradicts(draft: Box, own: Box) -> bool:
    if draft.unplaced:
        return draft.class_id == own.class_id and readings_differ(draft, own)
    return same_object(draft, own)


def accept(labels: Labels, class_ids: Sequence[str]) -> Labels:
    """Make a photo's suggestions and drafts labels, and check it. A photo with no box is left alone."""
    if not labels.boxes:
        return labels
    if rival_drafts(labels):
        raise UserError(tr("Two boxes disagree about one thing here. Delete the wrong one first."))
    return replace(labels, boxes=tuple(box.accepted for box in labels.boxes), checked=True, covers=tuple(class_ids))


def toggle_checked(labels: Labels, class_ids: Sequence[str]) -> Labels:
    """Check a photo, or take that back. Checking says that the labels are whole, so a model's suggestions go."""
    if labels.checked:
        return replace(labels, checked=False)
    if any(box.origin is Origin.DRAFT for box in labels.boxes):
        raise UserError(tr("A dashed box here holds someone's work. Accept or delete it first."))
    return replace(labels, boxes=tuple(labels.human_boxes), checked=True, covers=tuple(class_ids))


def with_state_value(label_class: LabelClass, reading: str | None) -> LabelClass:
    """The class with `reading` among its values, if it is a state class. Any other class is returned as it is."""
    if Setting.VALUES not in label_class.kind.spec.settings or not reading or reading in label_class.values:
        return label_class
    return replace(label_class, values=(*label_class.values, reading))


def with_class(classes: Sequence[LabelClass], label_class: LabelClass) -> tuple[LabelClass, ...]:
    """Add a class, or replace the one with its id. Raises UserError if another has its name."""
    if any(each.name == label_class.name and each.id != label_class.id for each in classes):
        raise UserError(tr("There is already a class called “{name}”.", name=label_class.name))
    by_id = {each.id: each for each in (*classes, label_class)}
    return tuple(by_id.values())


def without_class(labels: Labels, class_id: str) -> Labels:
    """The labels without a class's boxes."""
    return replace(labels, boxes=tuple(box for box in labels.boxes if box.class_id != class_id))


def merge_classes(classes: Sequence[LabelClass], source: LabelClass, target: LabelClass) -> tuple[LabelClass, ...]:
    """The classes after `source` has been merged into `target`, which gains its values."""
    merged = replace(target, values=tuple(dict.fromkeys((*target.values, *source.values))))
    return with_class([each for each in classes if each.id != source.id], merged)
