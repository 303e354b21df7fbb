"""A class's name, colour, kind and scale."""

import re
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QCheckBox,
    QColorDialog,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from meterstudio import UserError
from meterstudio.gui import theme
from meterstudio.gui.tags import KIND_HINTS
from meterstudio.gui.widgets import button, column, label
from meterstudio.project.model import Kind, LabelClass, Scale
from meterstudio.project.typed import parse_name, parse_range, plain_text


def _count(value: int | None, low: int, high: int) -> QSpinBox:
    """One step below `low` means that it is not set."""
    box = QSpinBox(minimum=low - 1, maximum=high)
    box.setSpecialValueText("not set")
    box.setValue(low - 1 if value is None else value)
    return box


def _check(text: str, checked: bool) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(checked)
    return box


def _counted(box: QSpinBox) -> int | None:
    return None if box.value() == box.minimum() else box.value()


class ClassDialog(QDialog):
    def __init__(self, parent: QWidget, label_class: LabelClass, store: Callable[[LabelClass], None], *, is_new: bool):
        super().__init__(parent)
        self._class, self._store, scale = label_class, store, label_class.scale
        self.setWindowTitle("New class" if is_new else "Class settings")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.name = QLineEdit("" if is_new else label_class.name, placeholderText="counter, pressure, run lamp…")
        self.kind = QComboBox()
        self.kind.addItems([kind.capitalize() for kind in KIND_HINTS])
        self.kind.setCurrentText(label_class.kind.capitalize())
        self._colour = button("Change…", self._pick_colour)
        self._colour.setIcon(theme.swatch(label_class.colour))
        self.unit = QLineEdit(scale.unit or "", placeholderText="m³, kWh, bar…", maxLength=20)
        self.digit_count, self.decimals = _count(scale.digit_count, 1, 19), _count(scale.decimals, 0, 9)
        self.minimum, self.maximum = (
            QLineEdit("" if end is None else f"{end:.12g}") for end in (scale.minimum, scale.maximum)
        )
        self.divisions = _count(label_class.divisions, 1, 1000)
        self.round_down = _check("Round a turning wheel down, as billing does", label_class.round_down)
        self.counterclockwise = _check("The scale runs counterclockwise", label_class.counterclockwise)
        self.wraps = _check("The needle goes all the way round, from the top", label_class.wraps)
        self.values = QLineEdit(", ".join(label_class.values), placeholderText="on, off, fault")
        self._hint, self.problem = label("", "muted", wrap=True), label("", "problem", wrap=True)
        self._hint.setFixedSize(340, 38)
        digits, dial = {Kind.DIGITS}, {Kind.DIAL}
        self._rows: list[tuple[str, QWidget, set[Kind]]] = [
            ("Name", self.name, set(Kind)),
            ("Kind", self.kind, set(Kind)),
            ("", self._hint, set(Kind)),
            ("Colour", self._colour, set(Kind)),
            ("Digits", self.digit_count, digits),
            ("Scale starts at", self.minimum, dial),
            ("Scale ends at", self.maximum, dial),
            ("Divisions", self.divisions, dial),
            ("Decimals", self.decimals, digits | dial),
            ("Unit", self.unit, digits | dial),
            ("", self.round_down, digits),
            ("", self.counterclockwise, dial),
            ("", self.wraps, dial),
            ("Values", self.values, {Kind.STATE}),
        ]
        self._form = QFormLayout(verticalSpacing=8, horizontalSpacing=14)
        for caption, widget, _ in self._rows:
            self._form.addRow(caption, widget)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(layout := column(self._form, self.problem, buttons, margin=20))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.kind.currentIndexChanged.connect(self._show_kind)
        self._show_kind()

    def _chosen_kind(self) -> Kind:
        return Kind(self.kind.currentText().lower())

    def _show_kind(self) -> None:
        self._hint.setText(KIND_HINTS[self._chosen_kind()])
        for _, widget, kinds in self._rows:
            self._form.setRowVisible(widget, self._chosen_kind() in kinds)

    def _pick_colour(self) -> None:
        if (colour := QColorDialog.getColor(QColor(self._class.colour), self)).isValid():
            self._class = replace(self._class, colour=colour.name())
            self._colour.setIcon(theme.swatch(colour.name()))

    def accept(self) -> None:
        try:
            self._store(self._edited())
        except UserError as error:
            self.problem.setText(str(error))
        else:
            super().accept()

    def _edited(self) -> LabelClass:
        ends = parse_range(self.minimum.text(), self.maximum.text()) or (None, None)
        unit = plain_text(self.unit.text()).strip() or None
        values = self._class.values
        if self.values.text() != ", ".join(values):
            values = tuple(
                dict.fromkeys(parse_name(v) for v in re.split("[,，;；、]", self.values.text()) if v.strip())
            )
        return replace(
            self._class,
            name=parse_name(self.name.text()),
            kind=self._chosen_kind(),
            scale=Scale(unit, _counted(self.digit_count), _counted(self.decimals), *ends),
            round_down=self.round_down.isChecked(),
            divisions=_counted(self.divisions),
            counterclockwise=self.counterclockwise.isChecked(),
            wraps=self.wraps.isChecked(),
            values=values,
        )
