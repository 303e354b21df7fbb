"""Fitting outside labels to a project. Importing only ever adds, and importing twice adds nothing."""

from dataclasses import replace
from pathlib import Path

from meterstudio import UserError
from meterstudio.formats.coco import read_coco
from meterstudio.formats.labelled import LabelledFile, LabelSet
from meterstudio.project.intake import Intake, Progress, take_each
from meterstudio.project.model import Box, Kind, LabelClass, Labels, Photo
from meterstudio.project.store import Project
from meterstudio.project.typed import parse_reading


def read_label_sets(source: Path) -> list[LabelSet]:
    """A COCO file, or all those under a folder."""
    files = [source]
    if source.is_dir():
        files = sorted(path for path in source.rglob("*") if path.suffix.lower() == ".json" and path.name[0] != ".")
    elif source.is_file() and source.suffix.lower() != ".json":
        files = []
    label_sets = [label_set for file in files if (label_set := read_coco(file))]
    if not label_sets:
        raise UserError(f"{source}: no COCO labels here. COCO JSON is the format that can be imported.")
    if not any(file.path.is_file() for label_set in label_sets for file in label_set.files):
        raise UserError(f"{source}: none of the photos that it lists was found beside it or under images/.")
    return label_sets


def take_labels(project: Project, label_sets: list[LabelSet], progress: Progress, *, link: bool = False) -> Intake:
    intake = Intake(notes=[note for label_set in label_sets for note in label_set.notes])
    paths = list(dict.fromkeys(file.path for label_set in label_sets for file in label_set.files))
    photos = {}
    for path, photo, is_new in take_each(project, paths, intake, progress, link=link):
        photos[path] = photo
        if not is_new and photo.id in intake.photos:
            intake.notes.append(f"{path}: the same photo as {photo.name}, which gets its labels.")
    classes = {label_class.name: label_class for label_class in project.classes}
    for label_set in label_sets:
        names = {theirs.id: theirs.name for theirs in label_set.classes}
        for theirs in label_set.classes:
            if theirs.name not in classes:
                colour = project.new_class(theirs.name, theirs.kind, classes.values()).colour
                classes[theirs.name] = replace(theirs, colour=colour)
            elif (kind := classes[theirs.name].kind) is not theirs.kind:
                intake.notes.append(f"“{theirs.name}” stays of kind {kind}, though the file has it as {theirs.kind}.")
        for file in label_set.files:
            if file.path in photos and (file.boxes or file.empty):
                _merge(project, intake, photos[file.path], file, names, classes)
    intake.classes = list(classes.values())
    return intake


def _merge(
    project: Project,
    intake: Intake,
    photo: Photo,
    file: LabelledFile,
    names: dict[str, str],
    classes: dict[str, LabelClass],
) -> None:
    if all(file.declared_size) and file.declared_size != (photo.width, photo.height):
        declared = " × ".join(map(str, file.declared_size))
        intake.notes.append(f"{file.path}: labels skipped, made for {declared} and not {photo.width} × {photo.height}.")
        return
    before = intake.labels.get(photo.id) or project.labels(photo.id)
    added = []
    for theirs in file.boxes:
        label_class = classes[names[theirs.class_id]]
        box = replace(theirs, class_id=label_class.id)
        left, top, right, bottom = box.bounds
        if right <= 0 or bottom <= 0 or left >= photo.width or top >= photo.height:
            intake.notes.append(f"{file.path}: a box of “{label_class.name}” skipped, it lies outside the photo.")
            continue
        try:
            box = replace(box, reading=parse_reading(box.reading or "", label_class, box.scale))
        except UserError as error:
            intake.notes.append(f"{file.path}: a box is kept without its reading. {error}")
            box = replace(box, reading=None)
        if twin := next((ours for ours in before.boxes if _same_box(ours, box)), None):
            if box.reading not in (None, twin.reading):
                kept = twin.reading or "no reading"
                intake.notes.append(f"{file.path}: kept {kept} where the file has {box.reading}.")
            continue
        if label_class.kind is Kind.STATE and box.reading and box.reading not in label_class.values:
            classes[label_class.name] = replace(label_class, values=(*label_class.values, box.reading))
        added.append(box)
    covers = tuple(dict.fromkeys((*before.covers, *(classes[name].id for name in names.values()))))
    checked = not added and (before.checked or (file.empty and not before.boxes))
    after: Labels = replace(before, boxes=(*before.boxes, *added), checked=checked, covers=covers)
    if after != before:
        intake.labels[photo.id] = after
        intake.boxes += len(added)


def _same_box(ours: Box, theirs: Box) -> bool:
    """Close enough that it is the same label, perhaps nudged since it was first imported."""
    slack = 0.15 * min(theirs.width, theirs.height)
    return ours.class_id == theirs.class_id and all(
        abs(a - b) <= slack for a, b in zip(ours.bounds, theirs.bounds, strict=True)
    )
