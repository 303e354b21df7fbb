"""The project's classes: which one the next box gets, and adding, changing and deleting them."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from meterstudio.gui import theme
from meterstudio.gui.label.class_dialog import ClassDialog
from meterstudio.gui.session import Session
from meterstudio.gui.widgets import action, column, confirm, label, named, row, tool
from meterstudio.project.intake import counted
from meterstudio.project.model import Kind, LabelClass

NUMBER_KEYS = "1234567890"


class ClassPanel(QWidget):
    chosen = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.keys: dict[str, LabelClass] = {}
        self.list = named(QListWidget(), "Classes")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._empty = label("Draw a box to start with a counter, or add a class with +.", "muted", wrap=True)
        self.add_action = action(self, "Add a class", self._add, icon="add")
        self.edit_action = action(self, "Rename, recolour or set up this class", self._edit, icon="edit")
        self.delete_action = action(self, "Delete this class", self._delete, icon="delete")
        tools = map(tool, (self.add_action, self.edit_action, self.delete_action))
        self.setLayout(column(row(label("CLASSES", "caption"), None, *tools, gap=0), self._empty, self.list, gap=4))
        self.list.itemDoubleClicked.connect(self._edit)
        self.list.currentRowChanged.connect(self.chosen)
        session.classes_changed.connect(self._fill)
        self._fill()

    @property
    def current(self) -> LabelClass | None:
        item = self.list.currentItem()
        return self._session.project.class_by_id(item.data(Qt.ItemDataRole.UserRole)) if item else None

    def choose(self, label_class: LabelClass) -> None:
        self.list.setCurrentRow(self._session.project.classes.index(label_class))

    def _fill(self) -> None:
        current, classes = self.current, self._session.project.classes
        # A class named for a digit gets that digit's key.
        self.keys = {each.name: each for each in classes if len(each.name) == 1 and each.name in NUMBER_KEYS}
        free = [key for key in NUMBER_KEYS if key not in self.keys]
        self.keys |= zip(free, [each for each in classes if each.name not in self.keys], strict=False)
        key_of = {label_class.id: key for key, label_class in self.keys.items()}
        self.list.clear()
        for each in classes:
            item = QListWidgetItem(
                theme.swatch(each.colour), f"{key_of.get(each.id, '  ')}   {each.name}  ·  {each.kind}"
            )
            item.setData(Qt.ItemDataRole.UserRole, each.id)
            self.list.addItem(item)
        self.list.setCurrentRow(classes.index(current) if current else 0)
        self._empty.setVisible(not classes)
        for needs_one in (self.edit_action, self.delete_action):
            needs_one.setEnabled(bool(classes))

    def _store(self, label_class: LabelClass) -> None:
        self._session.put_class(label_class)
        self.choose(label_class)

    def _add(self) -> None:
        ClassDialog(self, self._session.project.new_class("new", Kind.DIGITS), self._store, is_new=True).open()

    def _edit(self) -> None:
        if self.current:
            ClassDialog(self, self.current, self._store, is_new=False).open()

    def _delete(self) -> None:
        if not (label_class := self.current):
            return
        photos = len(self._session.photos_with(label_class))
        question = f"Delete “{label_class.name}” and its boxes on {counted(photos, 'photo')}? You can undo this."
        if not photos or confirm(self, question, "Delete"):
            self._session.delete_class(label_class)
