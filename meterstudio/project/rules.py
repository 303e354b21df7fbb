"""What may replace what when boxes or readings arrive on a photo. Every function returns new labels.

- A model's suggestion gives way to anything, and replaces only other suggestions.
- A draft gives way to a person's box of the same object, and hands its reading over. If that box has another
  reading, the draft stays beside it.
- A person's label is never replaced. It may gain a reading if it has none.

Only the edits in `project.editing`, which a person makes to a box that they see, change or remove anything else.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from meterstudio.project.editing import with_boxes, with_typed_reading
from meterstudio.project.matching import duplicates, holds_centre, readings_differ, same_label, same_object
from meterstudio.project.model import Box, Labels, Origin, Photo, Status

_LEAST_CONFIDENCE_TO_SAVE = 0.5
"""A prediction that is likelier wrong than right is saved only as a suggestion, unless a person typed its reading."""


class Effect(Enum):
    """What became of an arriving box or reading."""

    ADDED = auto()
    ALREADY_THERE = auto()
    READING_FILLED = auto()
    """A box that had no reading took it."""
    READING_KEPT = auto()
    """Nothing changed, because the box that was there has another reading."""
    ADDED_BESIDE_DRAFT = auto()
    """It was added, and a draft with another reading stays for a person to settle."""
    AMBIGUOUS = auto()
    """Nothing changed, because a reading could belong to several boxes."""


@dataclass(frozen=True)
class Arrival:
    """An arriving box, what became of it, and the box that it met there, if any."""

    box: Box
    effect: Effect
    met: Box | None = None


def import_boxes(
    labels: Labels, boxes: Sequence[Box], covers: Iterable[str], *, checked: bool = False
) -> tuple[Labels, list[Arrival]]:
    """Add a label file's boxes to a photo, and report on each in order. Doing so twice adds nothing.

    `covers` are the classes that the file labels this photo for, and `checked` is whether the file calls the photo
    checked. No boxes at all mean that the file calls it empty, which holds only if nobody has worked on the photo.
    """
    present = list(labels.boxes)
    known = labels.human_boxes
    arrivals = []
    for box in boxes:
        twin = next((own for own in known if same_label(own, box)), None)
        if twin is None:
            arrivals.append(_insert(present, box, boxes))
            continue
        arrival = _offer_reading(present, twin, box)
        if arrival.effect is Effect.READING_FILLED:
            known[known.index(twin)] = _with_reading_of(twin, box)
        arrivals.append(arrival)
    covered = tuple(covers)
    added = any(arrival.effect in (Effect.ADDED, Effect.ADDED_BESIDE_DRAFT) for arrival in arrivals)
    is_first = not labels.human_boxes
    if added or is_first:
        present = [box for box in present if box.origin is not Origin.MODEL or box.class_id not in covered]
    drafted = {box.class_id for box in present if box.origin is Origin.DRAFT}
    is_checked = labels.checked and not added
    if is_first:
        is_checked = (checked or not boxes) and not drafted
    all_covered = (*labels.covers, *(each for each in covered if each not in drafted), *(b.class_id for b in boxes))
    return replace(labels, boxes=tuple(present), checked=is_checked, covers=tuple(dict.fromkeys(all_covered))), arrivals


def import_reading(labels: Labels, photo: Photo, class_id: str, reading: str) -> tuple[Labels, Arrival]:
    """Give a reading that came without a box, as in a table, to the photo's one box of that class.

    With no such box, it waits in an unplaced draft as large as the photo, which `place_draft` may then move.
    """
    draft = Box(class_id, 0, 0, photo.width, photo.height, reading=reading, origin=Origin.DRAFT, unplaced=True)
    own = [box for box in labels.protected_boxes if box.class_id == class_id]
    if not own:
        others = [box for box in labels.boxes if box.class_id != class_id]
        return replace(labels, boxes=(*others, draft), checked=False), Arrival(draft, Effect.ADDED)
    same = next((box for box in own if box.reading == reading), None)
    if same is None and len(own) > 1:
        return labels, Arrival(draft, Effect.AMBIGUOUS)
    present = list(labels.boxes)
    arrival = _offer_reading(present, same or own[0], draft)
    return replace(labels, boxes=tuple(present)), arrival


def place_draft(labels: Labels, place: Box) -> Labels:
    """Move the unplaced draft of `place`'s class to where a model found `place`. It keeps its reading."""

    def moved(box: Box) -> Box:
        if not box.unplaced or box.class_id != place.class_id:
            return box
        return replace(box, x=place.x, y=place.y, width=place.width, height=place.height, angle=place.angle)

    return replace(labels, boxes=tuple(map(moved, labels.boxes)))


def draw_boxes(labels: Labels, boxes: Sequence[Box], class_ids: Sequence[str]) -> Labels:
    """Add boxes that a person has just drawn or pasted. `class_ids` are the project's classes."""
    present = list(labels.boxes)
    for box in boxes:
        _insert(present, box, boxes)
    return with_boxes(labels, present, class_ids)


def save_predictions(labels: Labels, predictions: Sequence[tuple[Box, str | None]], class_ids: Sequence[str]) -> Labels:
    """Save a model's boxes as labels. Each comes with the reading that a person typed for it, if they did.

    A typed reading corrects the label that is there. The model's own reading never displaces a person's. Where a
    person has checked the photo or labelled it for a class, a box that they did not type for is not added.
    """
    present = list(labels.boxes)
    boxes = [box.accepted for box, _ in predictions]
    for box, (suggestion, typed) in zip(boxes, predictions, strict=True):
        is_likely = (suggestion.confidence or 0) >= _LEAST_CONFIDENCE_TO_SAVE
        twin = next((own for own in present if own.origin is Origin.PERSON and same_object(own, box)), None)
        if twin and typed:
            present[present.index(twin)] = replace(twin, reading=typed, unreadable=False)
        elif twin and is_likely:
            _offer_reading(present, twin, box)
        elif typed:
            _insert(present, with_typed_reading(box, typed), boxes)
        elif twin or _is_settled(labels, box):
            continue
        elif is_likely:
            draft = _draft_for(present, box, boxes)
            _insert(present, _with_reading_of(box, draft) if draft and draft.is_read else box, boxes)
        elif not any(duplicates(suggestion, old) for old in present):
            present.append(suggestion)
    return with_boxes(labels, present, class_ids)


def with_suggestions(labels: Labels, suggestions: Sequence[Box], *, asked: bool = False) -> Labels:
    """Replace a model's earlier suggestions with new ones, leaving out those that repeat a person's work.

    Unless a person `asked` for this very photo, a labelled one gets only suggestions of classes that are new to it.
    """
    kept = labels.protected_boxes
    settled = () if asked or labels.status is Status.UNLABELLED else labels.covers
    fresh = [
        box
        for box in suggestions
        if box.class_id not in settled and not any(own.id == box.id or duplicates(box, own) for own in kept)
    ]
    return replace(labels, boxes=(*kept, *fresh))


def with_suggestions_of(labels: Labels, other: Labels) -> Labels:
    """The labels with the model's suggestions that `other` has in place of their own, as undo and redo need."""
    kept = labels.protected_boxes
    ids = {box.id for box in kept}
    suggestions = [box for box in other.boxes if box.origin is Origin.MODEL and box.id not in ids]
    return replace(labels, boxes=(*kept, *suggestions))


def _is_settled(labels: Labels, box: Box) -> bool:
    """Whether a person has already said all that there is to say about this box's class or place."""
    if labels.checked and box.class_id in labels.covers:
        return True
    return any(own.class_id == box.class_id or duplicates(box, own) for own in labels.human_boxes)


def _insert(present: list[Box], box: Box, arriving: Sequence[Box]) -> Arrival:
    """Add a person's box to `present`, in place of the suggestions and the draft that it makes needless."""
    present[:] = [old for old in present if old.origin is not Origin.MODEL or not _lies_on(old, box)]
    draft = _draft_for(present, box, arriving)
    if draft and readings_differ(draft, box):
        present.append(box)
        return Arrival(box, Effect.ADDED_BESIDE_DRAFT, draft)
    if draft:
        present.remove(draft)
        box = replace(box, scale=draft.scale.overridden_by(box.scale))
        if not box.is_read:
            box = _with_reading_of(box, draft)
    present.append(box)
    return Arrival(box, Effect.ADDED, draft)


def _draft_for(present: Sequence[Box], box: Box, arriving: Sequence[Box]) -> Box | None:
    """The draft that is about the same object as an arriving box.

    An unplaced draft may lie anywhere, so it goes with the only box of its class, or with one that has its reading.
    """
    drafts = [old for old in present if old.origin is Origin.DRAFT and old.class_id == box.class_id]
    if not drafts:
        return None
    is_alone = sum(each.class_id == box.class_id for each in arriving) == 1
    has_label = any(old.origin is Origin.PERSON and old.class_id == box.class_id for old in present)
    for draft in drafts:
        if same_object(draft, box) or (is_alone and _lies_on(draft, box) and not has_label):
            return draft
    for draft in drafts:
        if draft.unplaced and (draft.reading == box.reading or (is_alone and not has_label)):
            return draft
    return None


def _lies_on(old: Box, box: Box) -> bool:
    return old.class_id == box.class_id and (holds_centre(box, old) or holds_centre(old, box))


def _offer_reading(present: list[Box], own: Box, box: Box) -> Arrival:
    """Give `own`, which is in `present`, the reading of `box` if it has none."""
    if readings_differ(own, box):
        return Arrival(box, Effect.READING_KEPT, own)
    if own.is_read or not box.is_read:
        return Arrival(box, Effect.ALREADY_THERE, own)
    present[present.index(own)] = _with_reading_of(own, box)
    return Arrival(box, Effect.READING_FILLED, own)


def _with_reading_of(box: Box, other: Box) -> Box:
    return replace(box, reading=other.reading, unreadable=other.unreadable)
