"""The window's commands, with the keys that users may change. `menu_bar.MENUS` says which menu lists each."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence, QUndoStack
from PySide6.QtWidgets import QWidget

from meterstudio.gui import preferences
from meterstudio.gui.widgets import action
from meterstudio.language import QT_TR_NOOP, tr

COMMANDS = {
    "draw": (QT_TR_NOOP("Draw a box"), "W"),
    "previous": (QT_TR_NOOP("Previous photo"), "A; PgUp"),
    "next": (QT_TR_NOOP("Next photo"), "D; PgDown"),
    "check": (QT_TR_NOOP("Mark checked, or empty"), "Space"),
    "suggest": (QT_TR_NOOP("Suggest for this photo"), "S"),
    "suggest-all": (QT_TR_NOOP("Suggest for all photos"), "Shift+S"),
    "accept": (QT_TR_NOOP("Accept and go on"), "E"),
    "discard": (QT_TR_NOOP("Discard this photo's suggestions"), "Q"),
    "take-reading": (QT_TR_NOOP("Take the model's reading"), "R"),
    "step-up": (QT_TR_NOOP("Turn the last wheel up"), "+; ="),
    "step-down": (QT_TR_NOOP("Turn the last wheel down"), "-"),
    "delete": (QT_TR_NOOP("Delete the selected boxes"), "Del; Backspace"),
    "duplicate": (QT_TR_NOOP("Duplicate the selected boxes"), "Ctrl+D"),
    "select-all": (QT_TR_NOOP("Select all boxes"), "Ctrl+A"),
    "copy": (QT_TR_NOOP("Copy boxes"), "Ctrl+C"),
    "paste": (QT_TR_NOOP("Paste"), "Ctrl+V"),
    "paste-previous": (QT_TR_NOOP("Paste the previous photo's boxes"), "P"),
    "box-scale": (QT_TR_NOOP("This box's own scale…"), "Ctrl+B"),
    "dial-points": (QT_TR_NOOP("Mark or unmark the needle"), "N"),
    "turn-left": (QT_TR_NOOP("Turn the box 5° left"), "Z"),
    "nudge-left": (QT_TR_NOOP("Turn the box 1° left"), "X"),
    "nudge-right": (QT_TR_NOOP("Turn the box 1° right"), "C"),
    "turn-right": (QT_TR_NOOP("Turn the box 5° right"), "V"),
    "undo": (QT_TR_NOOP("Undo"), "Ctrl+Z"),
    "redo": (QT_TR_NOOP("Redo"), "Ctrl+Shift+Z; Ctrl+Y"),
    "fit": (QT_TR_NOOP("Fit the photo"), "F; Ctrl+F"),
    "zoom-in": (QT_TR_NOOP("Zoom in"), "Ctrl++; Ctrl+="),
    "zoom-out": (QT_TR_NOOP("Zoom out"), "Ctrl+-"),
    "magnifier": (QT_TR_NOOP("Magnifier"), "M"),
    "search": (QT_TR_NOOP("Search the photos"), "/"),
    "remove": (QT_TR_NOOP("Remove or restore the photo"), "Ctrl+Del"),
    "keep": (QT_TR_NOOP("Save as label"), "Ctrl+L"),
    "read-photo": (QT_TR_NOOP("Read a photo…"), "Ctrl+R"),
    "copy-reading": (QT_TR_NOOP("Copy the reading"), "Ctrl+Shift+C"),
    "compare": (QT_TR_NOOP("Show a labelled photo beside it"), ""),
    "train": (QT_TR_NOOP("Train"), "Ctrl+T"),
    "stop-training": (QT_TR_NOOP("Stop and keep the best"), ""),
    "resume-run": (QT_TR_NOOP("Resume"), ""),
    "use-run": (QT_TR_NOOP("Use this model"), ""),
    "use-starter": (QT_TR_NOOP("Use the starter models"), ""),
    "rename-run": (QT_TR_NOOP("Name this run…"), "F2"),
    "delete-run": (QT_TR_NOOP("Delete this run…"), ""),
    "evaluate": (QT_TR_NOOP("Evaluate"), "F5"),
    "reserve-test-photos": (QT_TR_NOOP("Reserve test photos"), ""),
    "report": (QT_TR_NOOP("Save a report…"), ""),
    "type-reading": (QT_TR_NOOP("Type the reading"), ""),
    "tags": (QT_TR_NOOP("Hide or show the tags"), "H"),
    "reserve": (QT_TR_NOOP("Reserve for testing, or release"), ""),
    "name-meter": (QT_TR_NOOP("Set the meter's id…"), ""),
    "find-moved": (QT_TR_NOOP("Find moved photos…"), ""),
    "add-class": (QT_TR_NOOP("Add a class…"), ""),
    "edit-class": (QT_TR_NOOP("Class settings…"), ""),
    "merge-class": (QT_TR_NOOP("Merge this class into another…"), ""),
    "delete-class": (QT_TR_NOOP("Delete this class"), ""),
    "new-round": (QT_TR_NOOP("New round…"), ""),
    "round-folder": (QT_TR_NOOP("Add a folder to this round…"), ""),
    "round-photos": (QT_TR_NOOP("Add photos to this round…"), ""),
    "rename-round": (QT_TR_NOOP("Rename this round…"), ""),
    "delete-round": (QT_TR_NOOP("Delete this round"), ""),
    "unreadable": (QT_TR_NOOP("Unreadable"), "U; Alt+U"),
    "not-a-meter": (QT_TR_NOOP("Not a meter"), "N; Alt+N"),
    "choose-meter": (QT_TR_NOOP("Change the meter"), "I; Alt+I"),
    "change-time": (QT_TR_NOOP("Change the time"), "T; Alt+T"),
    "meter-replaced": (QT_TR_NOOP("The meter was replaced…"), ""),
    "other-photo": (QT_TR_NOOP("Go to this meter's other photo"), "O; Alt+O"),
    "take-out": (QT_TR_NOOP("Take the photo out of the round"), ""),
    "import-meters": (QT_TR_NOOP("Import a meter list…"), ""),
    "add-meter": (QT_TR_NOOP("Add a meter…"), ""),
    "edit-meter": (QT_TR_NOOP("Edit or add this meter…"), "F2"),
    "delete-meters": (QT_TR_NOOP("Delete the selected meters"), ""),
    "round-workbook": (QT_TR_NOOP("Save the workbook…"), ""),
    "round-report": (QT_TR_NOOP("Save the report…"), ""),
    "new": (QT_TR_NOOP("New project…"), "Ctrl+N"),
    "open": (QT_TR_NOOP("Open a project or an archive…"), "Ctrl+O"),
    "open-folder": (QT_TR_NOOP("Open a project's folder…"), "Ctrl+Shift+O"),
    "add-photos": (QT_TR_NOOP("Add photos…"), ""),
    "add-folder": (QT_TR_NOOP("Add a folder, with its labels…"), ""),
    "add-video": (QT_TR_NOOP("Add frames of a video…"), ""),
    "import": (QT_TR_NOOP("Import labels or a table…"), "Ctrl+I"),
    "readings-from-names": (QT_TR_NOOP("Take readings from file names…"), ""),
    "link": (QT_TR_NOOP("Link photos, without copying them"), ""),
    "export": (QT_TR_NOOP("Export…"), "Ctrl+E"),
    "merge": (QT_TR_NOOP("Merge another copy…"), ""),
    "rename-project": (QT_TR_NOOP("Rename the project…"), ""),
    "duplicate-project": (QT_TR_NOOP("Duplicate the project…"), ""),
    "reveal-project": (QT_TR_NOOP("Show the project's folder"), ""),
    "forget-project": (QT_TR_NOOP("Remove the project from the list"), ""),
    "quit": (QT_TR_NOOP("Quit"), "Ctrl+Q"),
    "sidebar": (QT_TR_NOOP("Show the list of projects"), "F9"),
    "last-message": (QT_TR_NOOP("Show the last message"), ""),
    "keys": (QT_TR_NOOP("Keyboard shortcuts…"), "F1"),
    "manual": (QT_TR_NOOP("Manual"), ""),
    "help-here": (QT_TR_NOOP("Help with this tab"), "Shift+F1"),
    "help-doubts": (QT_TR_NOOP("What to do about a doubt"), ""),
    "about": (QT_TR_NOOP("About MeterStudio"), ""),
}
"""Each command's title and default keys, by its name."""


def keys_of(name: str) -> list[QKeySequence]:
    """A command's key sequences: the user's, or else its defaults."""
    return [
        keys
        for keys in QKeySequence.listFromString(preferences.get(f"keys/{name}", COMMANDS[name][1]))
        if not keys.isEmpty()
    ]


def keys_text(name: str) -> str:
    """A command's first key sequence, as this system writes it."""
    return "".join(keys.toString(QKeySequence.SequenceFormat.NativeText) for keys in keys_of(name)[:1])


def command(owner: QWidget, name: str, triggered: Callable[[], object], icon: str = "") -> QAction:
    """Make a command's action, whose keys work while `owner` is shown."""
    made = action(owner, tr(COMMANDS[name][0]), triggered, icon=icon)
    made.setObjectName(name)
    _bind(made)
    return made


def switch(
    owner: QWidget, name: str, toggled: Callable[[bool], object], icon: str = "", *, on_at_first: bool = True
) -> QAction:
    """Make a command that is on or off, and is remembered. `toggled` is called now, and at each change."""
    setting = f"switches/{name}"

    def toggle() -> None:
        preferences.put(setting, "on" if made.isChecked() else "off")
        toggled(made.isChecked())

    made = command(owner, name, toggle, icon)
    made.setCheckable(True)
    made.setAutoRepeat(False)
    made.setChecked(preferences.get(setting, "on" if on_at_first else "off") == "on")
    toggled(made.isChecked())
    return made


def undo_commands(owner: QWidget, history: QUndoStack) -> list[QAction]:
    """Make the Undo and Redo actions, which follow the history."""
    undo = command(owner, "undo", history.undo, "undo")
    redo = command(owner, "redo", history.redo, "redo")
    for each, changed, can in (
        (undo, history.canUndoChanged, history.canUndo),
        (redo, history.canRedoChanged, history.canRedo),
    ):
        each.setEnabled(can())
        changed.connect(each.setEnabled)
    _name_step(undo, history.undoText())
    _name_step(redo, history.redoText())
    # An action's own slots are disconnected when it is deleted, and these must be too.
    namer = _StepNamer(undo, redo)
    history.undoTextChanged.connect(namer.name_undo)
    history.redoTextChanged.connect(namer.name_redo)
    return [undo, redo]


class _StepNamer(QObject):
    def __init__(self, undo: QAction, redo: QAction) -> None:
        super().__init__(undo)
        self._undo = undo
        self._redo = redo

    def name_undo(self, step: str) -> None:
        _name_step(self._undo, step)

    def name_redo(self, step: str) -> None:
        _name_step(self._redo, step)


def _name_step(made: QAction, step: str) -> None:
    """Say on Undo or Redo which step it would take."""
    name = made.objectName()
    verb = tr(COMMANDS[name][0])
    text = tr("{verb}: {step}", verb=verb, step=step) if step else verb
    made.setText(text)
    made.setToolTip(f"{text} ({keys_text(name)})".removesuffix(" ()"))


def rebind(window: QWidget) -> None:
    """Give every command's action in the window its present keys."""
    for each in window.findChildren(QAction):
        if each.objectName() in COMMANDS:
            _bind(each)


def _bind(made: QAction) -> None:
    name = made.objectName()
    made.setShortcuts(keys_of(name))
    made.setToolTip(f"{tr(COMMANDS[name][0])} ({keys_text(name)})".removesuffix(" ()"))
