"""The field that floats beside the selected box, in which its reading is typed."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from meterstudio import UserError
from meterstudio.gui.widgets import column, label, named
from meterstudio.kinds import LabelClass, Setting, parse_reading
from meterstudio.kinds.names import LONGEST_NAME
from meterstudio.language import tr
from meterstudio.project.model import Box

UNREADABLE = "?"
Store = Callable[[str | None, bool], None]


def typed_reading(text: str, box: Box, label_class: LabelClass) -> tuple[str | None, bool]:
    """Parse typed text into a reading, and whether the box is unreadable. Raises UserError."""
    if text.strip() in (UNREADABLE, "？"):
        return None, True
    if text.strip() == (box.reading or ""):
        return box.reading, False
    # A suggestion's range may be what was misread, so it refuses nothing.
    scale = replace(box.scale, minimum=None, maximum=None) if box.suggested else box.scale
    return parse_reading(text, label_class, scale), False


class _Field(QLineEdit):
    left = Signal()
    cancelled = Signal()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancelled.emit()
        else:
            super().keyPressEvent(event)
        # What the field ignores must not reach the canvas behind it.
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self.left.emit()


class ReadingEditor(QFrame):
    """Edits one box's reading at a time. Enter or leaving the field stores it, and Escape does not."""

    confirmed = Signal()
    refused = Signal(str)

    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._target: tuple[Box, LabelClass, Store] | None = None
        self.field = named(_Field(maxLength=LONGEST_NAME), tr("Reading"))
        self.hint = label("", "muted", wrap=True)
        self.setObjectName("editor")
        self.setLayout(column(self.field, self.hint, margin=8, gap=5))
        self.setFixedWidth(250)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.hide()
        self.field.returnPressed.connect(self._confirm)
        self.field.textEdited.connect(self._complete)
        self.field.left.connect(self.settle)
        self.field.cancelled.connect(self._close)
        self._typed = ""

    def edit(self, box: Box, label_class: LabelClass, store: Store) -> None:
        """Open on a box. `store` is bound to this box and photo, so that the text can land nowhere else."""
        self.settle()
        self._target = (box, label_class, store)
        self._typed = ""
        spec = label_class.kind.spec
        hints = Qt.InputMethodHint.ImhPreferNumbers if spec.is_numeric else Qt.InputMethodHint.ImhNone
        self.field.setInputMethodHints(hints)
        self.field.setPlaceholderText(tr(spec.reading_caption))
        self.field.setText(UNREADABLE if box.unreadable else box.reading or "")
        self.field.selectAll()
        has_values = Setting.VALUES in spec.settings and label_class.values
        choices = f"{', '.join(label_class.values[:12])}\n" if has_values else ""
        self._say(choices + tr("Enter saves. Type ? if unreadable."), "muted")
        self.show()
        self.field.setFocus()

    def place_beside(self, bounds: QRectF) -> None:
        area = self._canvas.rect()
        below = bounds.bottom() + 14
        y = below if below + self.height() < area.height() else bounds.top() - 50 - self.height()
        x = min(max(bounds.center().x() - self.width() / 2, 4), area.width() - self.width() - 4)
        self.move(round(x), round(min(max(y, 4), area.height() - self.height() - 4)))

    def settle(self) -> None:
        """Keep what was typed, as when the person clicks elsewhere."""
        if self._target and self._target[0].suggested and not self.field.isModified():
            # Looking at a suggestion is not accepting it.
            self._close()
        if problem := self._store():
            self._close()
            self.refused.emit(tr("Not saved: {problem}", problem=problem))

    def _confirm(self) -> None:
        if problem := self._store():
            self._say(problem, "problem")
        else:
            self.confirmed.emit()

    def _store(self) -> str | None:
        if self._target is None:
            return None
        box, label_class, store = self._target
        text = self.field.text().strip()
        try:
            reading, unreadable = typed_reading(text, box, label_class)
        except UserError as error:
            return str(error)
        self._close()
        store(reading, unreadable)
        return None

    def _close(self) -> None:
        self._target = None
        if self.field.hasFocus():
            self._canvas.setFocus()
        self.hide()

    def _complete(self, text: str) -> None:
        """A state's first letters are enough. Deleting takes the completion away."""
        grew = not self._typed.startswith(text)
        self._typed = text
        values = self._target[1].values if self._target and grew else ()
        matches = [value for value in values if value.casefold().startswith(text.casefold())]
        if len(matches) == 1:
            self.field.setText(text + matches[0][len(text) :])
            self.field.setModified(True)
            self.field.setSelection(len(text), len(matches[0]))

    def _say(self, text: str, style: str) -> None:
        self.hint.setText(text)
        self.hint.setObjectName(style)
        self.hint.style().polish(self.hint)
        self.setFixedHeight(self.heightForWidth(self.width()))
