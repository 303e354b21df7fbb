"""A project folder. Each edit rewrites one small file, so it costs the same however many photos there are."""

import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from meterstudio import UserError
from meterstudio.project import locks, xml
from meterstudio.project.files import SaveError, make_folders, saving
from meterstudio.project.model import Kind, LabelClass, Labels, Photo, new_id
from meterstudio.project.typed import parse_name, plain_text

PROJECT_FILE = "project.xml"
_CATALOGUE_PAGE = 500
_COLOURS = [
    "#2f9bff",
    "#ff9f1c",
    "#2ec27e",
    "#f0508c",
    "#a879ff",
    "#14c4d4",
    "#e5c800",
    "#ff6b4a",
    "#8bc34a",
    "#b08968",
]


def is_project(folder: Path) -> bool:
    return (folder / PROJECT_FILE).is_file()


def project_name(folder: Path) -> str:
    return xml.load(folder / PROJECT_FILE, "project").get("name", "")


def project_classes(folder: Path) -> tuple[LabelClass, ...]:
    return tuple(map(xml.class_from, _project_root(folder)))


def _project_root(folder: Path) -> xml.Element:
    if not is_project(folder):
        raise UserError(f"{folder}: not a MeterStudio project (it has no {PROJECT_FILE}).")
    return xml.load(folder / PROJECT_FILE, "project")


def _claim(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder}: already exists and is not an empty folder.")
    with saving(folder):
        folder.mkdir(parents=True, exist_ok=True)


def copy_project(source: Path, target: Path, name: str) -> None:
    """A copy keeps the project's id, so that the two can be merged."""
    root = _project_root(source)
    root.set("name", parse_name(name))
    _claim(target)
    with saving(target):
        # The project file comes last, so that half a copy is never taken for a project.
        skip = shutil.ignore_patterns(".*", PROJECT_FILE)
        shutil.copytree(source, target, ignore=skip, copy_function=shutil.copyfile, dirs_exist_ok=True)
        for folder in (target, *(path for path in target.rglob("*") if path.is_dir())):
            folder.chmod(folder.stat().st_mode | 0o700)
    xml.save(target / PROJECT_FILE, root)


class Project:
    """An edit takes effect in memory even if saving it fails; it is then kept in `unsaved` until `save_pending`."""

    def __init__(self, folder: Path, *, writable: bool = False) -> None:
        self.folder = folder.absolute()
        _project_root(self.folder)
        busy = f"{folder}: this project is open in another MeterStudio. Close it there first."
        self._unlock = locks.acquire(self.folder, busy) if writable else None
        root = _project_root(self.folder)
        self.id, self.name = root.get("id", ""), root.get("name", "")
        self.classes = tuple(map(xml.class_from, root))
        self.photos: dict[str, Photo] = {}
        self.problems: list[str] = []
        self.unsaved: dict[Path, xml.Element] = {}
        self._labels: dict[str, Labels] = {}
        self._page_number = 0
        self._page: list[Photo] | None = None
        for path in sorted((self.folder / "catalogue").glob("[0-9]" * 6 + ".xml")):
            self._page_number, self._page = int(path.stem), None
            try:
                self._page = [xml.photo_from(node) for node in xml.load(path, "catalogue")]
                self.photos.update((photo.id, photo) for photo in self._page)
            except xml.DamagedFile as error:
                self.problems.append(str(error))

    @classmethod
    def create(cls, folder: Path, name: str | None = None) -> Self:
        name = parse_name(name or plain_text(folder.absolute().name))
        _claim(folder)
        xml.save(folder / PROJECT_FILE, xml.element("project", format=xml.FORMAT, id=new_id(), name=name))
        return cls(folder, writable=True)

    def close(self) -> None:
        if self._unlock:
            self._unlock()
            self._unlock = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def file_of(self, photo: Photo) -> Path:
        return self.folder / photo.path

    def class_by_id(self, class_id: str) -> LabelClass | None:
        return next((label_class for label_class in self.classes if label_class.id == class_id), None)

    def new_class(self, name: str, kind: Kind, also: Iterable[LabelClass] = ()) -> LabelClass:
        """A class in the least used colour. It is not added."""
        used = [label_class.colour for label_class in (*self.classes, *also)]
        return LabelClass(parse_name(name), kind, min(_COLOURS, key=used.count))

    def labels(self, photo_id: str) -> Labels:
        """Raises DamagedFile if the photo's file is damaged; such a file is never overwritten."""
        if photo_id not in self._labels:
            path = self._labels_file(photo_id)
            self._labels.setdefault(photo_id, xml.labels_from(xml.load(path, "labels")) if path.exists() else Labels())
        return self._labels[photo_id]

    def change(
        self,
        *,
        name: str | None = None,
        classes: Sequence[LabelClass] | None = None,
        photos: Sequence[Photo] = (),
        labels: Mapping[str, Labels] | None = None,
    ) -> None:
        """Rename, replace the classes, add photos and replace photos' labels, then save what changed."""
        if not self._unlock:
            raise SaveError(f"{self.folder}: opened for reading only.")
        revised = {
            photo_id: replace(each, revisions=(*self.labels(photo_id).revisions, new_id()[-12:]))
            for photo_id, each in (labels or {}).items()
        }
        if name is not None or classes is not None:
            self.name = self.name if name is None else parse_name(name)
            self.classes = self.classes if classes is None else tuple(classes)
            nodes = list(map(xml.class_element, self.classes))
            root = xml.element("project", nodes, format=xml.FORMAT, id=self.id, name=self.name)
            self.unsaved[self.folder / PROJECT_FILE] = root
        self._catalogue(photos)
        self._labels.update(revised)
        self.unsaved |= {self._labels_file(photo_id): xml.labels_element(each) for photo_id, each in revised.items()}
        self.save_pending()

    def _catalogue(self, photos: Sequence[Photo]) -> None:
        pages = {}
        for photo in photos:
            if self._page is None or len(self._page) >= _CATALOGUE_PAGE:
                self._page_number, self._page = self._page_number + 1, []
            self._page.append(photo)
            self.photos[photo.id] = photo
            pages[self.folder / "catalogue" / f"{self._page_number:06}.xml"] = self._page
        self.unsaved |= {
            path: xml.element("catalogue", list(map(xml.photo_element, page))) for path, page in pages.items()
        }

    def save_pending(self) -> None:
        for path in list(self.unsaved):
            make_folders(self.folder, path.parent)
            xml.save(path, self.unsaved[path])
            del self.unsaved[path]

    def _labels_file(self, photo_id: str) -> Path:
        return self.folder / "labels" / photo_id[:2] / f"{photo_id}.xml"
