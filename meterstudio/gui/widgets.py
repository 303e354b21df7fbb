"""Small builders for widgets and layouts. Text shown through them is never taken for markup."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QFrame,
    QHeaderView,
    QLabel,
    QLayout,
    QMenu,
    QMessageBox,
    QPushButton,
    QTableWidget,
    QTableWidgetItem,
    QToolButton,
    QWidget,
)

from meterstudio.gui import theme

Widget = TypeVar("Widget", bound=QWidget)
Part = QWidget | QLayout | int | None
"""A number is a gap of that many pixels, and None takes up the slack."""


def label(text: str = "", style: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setObjectName(style)
    made.setWordWrap(wrap)
    return made


def button(text: str, pressed: Callable[[], object], style: str = "", icon: str = "") -> QPushButton:
    made = QPushButton(theme.icon(icon), f" {text}") if icon else QPushButton(text)
    made.setObjectName(style)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: pressed())
    return made


def action(
    owner: QWidget, text: str, triggered: Callable[[], object], keys: Sequence[str] = (), icon: str = ""
) -> QAction:
    """An action whose keys work while `owner` is shown."""
    made = QAction(theme.icon(icon), text, owner) if icon else QAction(text, owner)
    made.setShortcuts([QKeySequence(key) for key in keys])
    if keys:
        made.setToolTip(f"{text} ({made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
    made.triggered.connect(lambda: triggered())
    owner.addAction(made)
    return made


def tool(default: QAction, *, with_text: bool = False) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(default)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    if with_text:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made


def menu_button(text: str, icon: str, actions: Sequence[QAction], *, with_text: bool = False) -> QToolButton:
    made = QToolButton()
    if with_text:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    made.setIcon(theme.icon(icon))
    made.setText(text)
    made.setToolTip(text)
    menu = QMenu(made)
    menu.addActions(list(actions))
    made.setMenu(menu)
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return made


def _filled(direction: QBoxLayout.Direction, parts: Sequence[Part], margin: int, gap: int, grow: Part) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))
    return layout


def row(*parts: Part, margin: int = 0, gap: int = 8, grow: Part = None) -> QBoxLayout:
    return _filled(QBoxLayout.Direction.LeftToRight, parts, margin, gap, grow)


def column(*parts: Part, margin: int = 0, gap: int = 8, grow: Part = None) -> QBoxLayout:
    return _filled(QBoxLayout.Direction.TopToBottom, parts, margin, gap, grow)


def frame(style: str, layout: QLayout) -> QFrame:
    made = QFrame()
    made.setObjectName(style)
    made.setLayout(layout)
    return made


def named(widget: Widget, name: str) -> Widget:
    """The widget, with a name for screen readers."""
    widget.setAccessibleName(name)
    return widget


def captioned(caption: str, widget: QWidget) -> QBoxLayout:
    return column(label(caption.upper(), "caption"), named(widget, caption), gap=4)


class Table(QTableWidget):
    """Rows of plain text, selected whole."""

    def __init__(self, *headings: str) -> None:
        super().__init__(0, len(headings))
        self.setHorizontalHeaderLabels(headings)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(32)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setMinimumSectionSize(100)
        header.setStretchLastSection(True)
        header.setHighlightSections(False)

    def add_row(self, *texts: str) -> list[QTableWidgetItem]:
        items = [QTableWidgetItem(text) for text in texts]
        self.insertRow(self.rowCount())
        for index, item in enumerate(items):
            self.setItem(self.rowCount() - 1, index, item)
        return items


def message_box(parent: QWidget | None, text: str, details: str = "") -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "MeterStudio", text, QMessageBox.StandardButton.Ok, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDetailedText(details)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def confirm(parent: QWidget, question: str, verb: str) -> bool:
    box = message_box(parent, question)
    box.setStandardButtons(QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.Cancel)
    box.button(QMessageBox.StandardButton.Yes).setText(verb)
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    return box.exec() == QMessageBox.StandardButton.Yes
