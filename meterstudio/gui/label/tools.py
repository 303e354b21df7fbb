"""The Label tab's commands, and the bars above and below the photo that show them."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QSlider, QToolButton, QWidget, QWidgetAction

from meterstudio.gui.label.box_editor import BoxEditor
from meterstudio.gui.label.canvas import Canvas
from meterstudio.gui.label.class_panel import NUMBER_KEYS
from meterstudio.gui.shortcuts import command, keys_text
from meterstudio.gui.view_commands import view_commands
from meterstudio.gui.widgets import action, button, captioned, column, configured, frame, label, menu_button, row, tool
from meterstudio.language import tr
from meterstudio.project.model import Origin

_TURNS = {"turn-left": -5, "nudge-left": -1, "nudge-right": 1, "turn-right": 5}
"""Degrees clockwise, by command."""
_FOOTER_HEIGHT = 42


class TabCommands(Protocol):
    """What the tools ask the Label tab to do."""

    def toggle_drawing(self) -> None: ...
    def accept_and_go_on(self) -> None: ...
    def suggest_here(self) -> None: ...
    def suggest_everywhere(self) -> None: ...
    def edit_box_scale(self) -> None: ...
    def paste_previous(self) -> None: ...
    def edit_reading(self) -> None: ...
    def focus_search(self) -> None: ...
    def number_pressed(self, key: str) -> None: ...
    def step(self, rows: int) -> None: ...


class Tools:
    """The actions of the Label tab, whose shortcuts work within `owner`, and its two bars."""

    def __init__(
        self, owner: QWidget, tab: TabCommands, box_editor: BoxEditor, canvas: Canvas, undo_actions: Sequence[QAction]
    ) -> None:
        self._owner = owner
        self._tab = tab
        self._box_editor = box_editor
        self._canvas = canvas
        self._make_photo_actions()
        self._make_box_actions()
        tags, fit, *_ = view_commands(owner, canvas)
        self.box_menu = [
            self._type_reading,
            self.box_scale,
            self._dial_points,
            None,
            *self._clipboard,
            self._delete,
            None,
            self.suggest,
            self.accept,
            self.discard,
        ]
        canvas.menu_actions = [*self.box_menu, None, tags, fit]
        suggesting = [self.suggest, self.suggest_all, self.discard, self._take_reading]
        edits = [
            tool(self.draw, with_text=True),
            tool(self.check, with_text=True),
            menu_button(tr("Suggest"), "suggest", suggesting, with_text=True),
            tool(self._delete),
            menu_button(
                tr("More"), "more", [*self._steps, None, *self._clipboard, None, self.box_scale, self._dial_points]
            ),
        ]
        views = [tool(tags), tool(self.magnifier), self._tone_button(), tool(fit)]
        self.top = frame("toolbar", row(*edits, 6, *map(tool, undo_actions), None, *views, margin=4, gap=2))
        self.bottom = self._footer()

    def _make_photo_actions(self) -> None:
        owner = self._owner
        self.draw = command(owner, "draw", self._tab.toggle_drawing, "box")
        self.check = command(owner, "check", self._box_editor.toggle_checked, "check")
        self.magnifier = command(owner, "magnifier", self._toggle_magnifier, "magnifier")
        self.accept = command(owner, "accept", self._tab.accept_and_go_on)
        for toggle in (self.draw, self.check, self.magnifier):
            toggle.setCheckable(True)
        for once in (self.draw, self.check, self.magnifier, self.accept):
            once.setAutoRepeat(False)
        self.suggest = command(owner, "suggest", self._tab.suggest_here, "suggest")
        self.suggest_all = command(owner, "suggest-all", self._tab.suggest_everywhere)
        self.discard = command(owner, "discard", self._box_editor.discard_suggestions)
        command(owner, "search", self._tab.focus_search)

    def _make_box_actions(self) -> None:
        owner = self._owner
        box_editor = self._box_editor
        self._type_reading = command(owner, "type-reading", self._tab.edit_reading, "edit")
        self._take_reading = command(owner, "take-reading", box_editor.take_models_readings)
        self._delete = command(owner, "delete", box_editor.delete, "delete")
        self.box_scale = command(owner, "box-scale", self._tab.edit_box_scale)
        self._dial_points = command(owner, "dial-points", box_editor.toggle_dial_points)
        self._steps = [
            command(owner, "step-up", partial(box_editor.step_reading, 1)),
            command(owner, "step-down", partial(box_editor.step_reading, -1)),
        ]
        self._clipboard = [
            command(owner, "select-all", box_editor.select_all),
            command(owner, "copy", box_editor.copy),
            command(owner, "paste", box_editor.paste),
            command(owner, "paste-previous", self._tab.paste_previous),
            command(owner, "duplicate", box_editor.duplicate),
        ]
        for name, degrees in _TURNS.items():
            command(owner, name, partial(box_editor.rotate, degrees))
        for key in NUMBER_KEYS:
            action(owner, tr("Choose a class"), partial(self._tab.number_pressed, key), [key])

    def _footer(self) -> QFrame:
        self.position = label("", "muted")
        self._hint = label("", "muted", wrap=True)
        self.accept_button = button("", self.accept.trigger, "primary")
        self.accept_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        previous = tool(command(self._owner, "previous", partial(self._tab.step, -1), "previous"))
        following = tool(command(self._owner, "next", partial(self._tab.step, 1), "next"))
        parts = (6, self._hint, self.accept_button, 8, previous, self.position, following)
        footer = frame("footer", row(*parts, margin=4, gap=4, grow=self._hint))
        footer.setFixedHeight(_FOOTER_HEIGHT)
        return footer

    def _toggle_magnifier(self) -> None:
        self._canvas.magnify(not self._canvas.magnifying)

    def _tone_button(self) -> QToolButton:
        made = menu_button(tr("Brightness and contrast"), "tone", [])
        self.brightness = configured(QSlider(Qt.Orientation.Horizontal), minimum=-100, maximum=100)
        self.contrast = configured(QSlider(Qt.Orientation.Horizontal), minimum=-100, maximum=100)

        def reset() -> None:
            self.brightness.setValue(0)
            self.contrast.setValue(0)

        for slider in (self.brightness, self.contrast):
            slider.setMinimumWidth(200)
            slider.valueChanged.connect(
                lambda: self._canvas.set_tone(self.brightness.value() / 100, self.contrast.value() / 100)
            )
        sliders = captioned(tr("Brightness"), self.brightness), captioned(tr("Contrast"), self.contrast)
        holder = QWidgetAction(made)
        holder.setDefaultWidget(frame("", column(*sliders, button(tr("Reset"), reset), margin=10)))
        made.menu().addAction(holder)
        return made

    def refresh(self, checked: bool, disagreement: str) -> None:
        """Follow the open photo. `disagreement` is a hint about what is disputed on it, or empty."""
        box_editor = self._box_editor
        boxes = box_editor.boxes
        suggested = [box for box in box_editor.boxes if box.suggested]
        self.check.setChecked(checked)
        if any(box.origin is not Origin.MODEL for box in boxes):
            self.check.setText(tr("Checked") if checked else tr("Mark checked"))
        else:
            self.check.setText(tr("Empty") if checked else tr("Mark empty"))
        self._delete.setEnabled(bool(box_editor.chosen))
        self.box_scale.setEnabled(box_editor.selected is not None)
        selected_class = box_editor.selected and self._canvas.classes.get(box_editor.selected.class_id)
        self._dial_points.setEnabled(bool(selected_class and selected_class.kind.spec.is_continuous))
        self.discard.setEnabled(bool(suggested))
        self._take_reading.setEnabled(bool(self._canvas.other_readings))
        for needs_photo in (self.draw, self.check, self.suggest, self.suggest_all):
            needs_photo.setEnabled(box_editor.photo is not None)
        self.accept_button.setText(
            "{}  ({})".format(tr("Accept") if suggested else tr("The label is right"), keys_text("accept"))
        )
        self.accept_button.setVisible(bool(suggested or disagreement))
        if any(box.dial for box in suggested):
            hint = tr("To correct a value, drag the needle's tip, or press Enter and type it.")
        elif suggested:
            hint = tr("Dashed boxes are suggestions. Enter corrects the reading.")
        elif box_editor.photo and not boxes and not checked:
            hint = tr("Drag a box, or press {key} for a suggestion.", key=keys_text("suggest"))
        else:
            hint = tr("{key} shows all the keys.", key=keys_text("keys"))
        self._hint.setText(disagreement or hint)
