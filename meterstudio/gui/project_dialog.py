"""Asking for a project's name and, for a new one, where it goes."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QLineEdit, QWidget

from meterstudio import UserError
from meterstudio.gui.widgets import button, captioned, column, frame, label, row
from meterstudio.project.typed import parse_name


class ProjectDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, name: str, place: Path | None, done: Callable[[str, Path], object]):
        super().__init__(parent)
        self._done = done
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(460)
        self.name, self.place = QLineEdit(name), QLineEdit(str(place or ""), readOnly=True)
        self.name.selectAll()
        self.problem = label("", "problem", wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        fields = [captioned("Name", self.name)]
        if place:
            fields.append(captioned("Kept in", frame("", row(self.place, button("Change…", self._choose_place)))))
        self.setLayout(column(*fields, self.problem, buttons, margin=20, gap=12))

    def _choose_place(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Where to keep the project", self.place.text()):
            self.place.setText(folder)

    def accept(self) -> None:
        try:
            self._done(parse_name(self.name.text()), Path(self.place.text()))
        except UserError as error:
            self.problem.setText(str(error))
        else:
            super().accept()
