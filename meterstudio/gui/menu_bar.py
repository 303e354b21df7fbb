"""The menu bar, which lists every command with its key.

A command's action belongs to the tab that carries it out, and its key works only while that tab is shown. So the menus
hold stand-ins, which are looked up afresh whenever a menu opens.
"""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QMenuBar, QWidget

from meterstudio.gui.shortcuts import COMMANDS, keys_text
from meterstudio.language import QT_TR_NOOP, tr

SUBMENUS = {
    "recent-projects": QT_TR_NOOP("Recent projects"),
    "recent-folders": QT_TR_NOOP("Add from a recent folder"),
    "samples": QT_TR_NOOP("Sample projects"),
    "tabs": QT_TR_NOOP("Go to"),
    "themes": QT_TR_NOOP("Theme"),
    "languages": QT_TR_NOOP("Language"),
}
MENUS: dict[str, list[list[str]]] = {
    QT_TR_NOOP("&File"): [
        ["new", "open", "open-folder", "recent-projects", "samples"],
        ["add-photos", "add-folder", "add-video", "import", "readings-from-names", "recent-folders", "link"],
        ["export", "merge"],
        ["rename-project", "duplicate-project", "reveal-project", "forget-project"],
        ["quit"],
    ],
    QT_TR_NOOP("&Edit"): [
        ["undo", "redo"],
        ["copy", "paste", "paste-previous", "duplicate", "delete", "select-all"],
        ["add-class", "edit-class", "merge-class", "delete-class"],
    ],
    QT_TR_NOOP("&Photo"): [
        ["previous", "next", "search"],
        ["check", "reserve", "name-meter"],
        ["remove", "find-moved"],
    ],
    QT_TR_NOOP("&Box"): [
        ["draw", "type-reading", "step-up", "step-down", "box-scale", "dial-points"],
        ["turn-left", "nudge-left", "nudge-right", "turn-right"],
        ["suggest", "suggest-all", "accept", "discard", "take-reading"],
    ],
    QT_TR_NOOP("&Model"): [
        ["read-photo", "copy-reading", "keep", "compare"],
        ["train", "stop-training", "resume-run"],
        ["use-run", "use-starter", "rename-run", "delete-run"],
        ["evaluate", "reserve-test-photos", "report"],
    ],
    QT_TR_NOOP("&Round"): [
        ["new-round", "round-folder", "round-photos", "rename-round", "delete-round"],
        ["unreadable", "not-a-meter", "choose-meter", "change-time", "meter-replaced", "other-photo", "take-out"],
        ["import-meters", "add-meter", "edit-meter", "delete-meters"],
        ["round-workbook", "round-report"],
    ],
    QT_TR_NOOP("&View"): [
        ["tabs"],
        ["sidebar", "tags", "magnifier"],
        ["fit", "zoom-in", "zoom-out"],
        ["themes", "languages"],
        ["last-message"],
    ],
    QT_TR_NOOP("&Help"): [["manual", "help-here", "help-doubts", "keys"], ["about"]],
}
"""Each menu's groups of commands and submenus, by its title."""

_STARTED_FROM_ANY_TAB = {"train": "Train", "new-round": "Rounds", "import-meters": "Rounds"}
"""The commands that go to their own tab first, each with that tab."""

Entries = Callable[[], Mapping[str, Callable[[], object]]]
"""Gives a submenu's texts, each with what it does."""


class MenuBar(QMenuBar):
    """Shows `MENUS`. A submenu holds the actions, or the entries, that `submenus` has under its name."""

    def __init__(self, window: QMainWindow, submenus: Mapping[str, Callable[[], list[QAction]] | Entries]) -> None:
        super().__init__()
        self._window = window
        self._contents = submenus
        self._submenus = {name: QMenu(tr(SUBMENUS[name]), self) for name in submenus}
        self.menus: dict[str, QMenu] = {}
        for title in MENUS:
            menu = self.addMenu(tr(title))
            menu.aboutToShow.connect(partial(self._fill, title))
            # macOS leaves out a menu that is empty.
            menu.addAction("…")
            self.menus[title] = menu

    def _fill(self, title: str) -> None:
        menu = self.menus[title]
        menu.clear()
        live = {action.objectName(): action for action in self._window.findChildren(QAction) if _is_in_view(action)}
        for group in MENUS[title]:
            menu.addSeparator()
            for name in group:
                if name in self._submenus:
                    self._add_submenu(menu, name)
                elif name in live:
                    _add_stand_in(menu, live[name])
                elif tab := self._tab_for(name):
                    menu.addAction(tr(COMMANDS[name][0]), partial(self._start_on_tab, tab, name))
                else:
                    menu.addAction(f"{tr(COMMANDS[name][0])}\t{keys_text(name)}").setEnabled(False)

    def _tab_for(self, name: str) -> QAction | None:
        """The action that shows a command's tab, if the command may go there and the tab exists."""
        if name not in _STARTED_FROM_ANY_TAB:
            return None
        tab = self._window.findChild(QAction, f"tab/{_STARTED_FROM_ANY_TAB[name]}")
        return tab if tab and tab.isEnabled() else None

    def _start_on_tab(self, tab: QAction, name: str) -> None:
        tab.trigger()
        if started := self._window.findChild(QAction, name):
            started.trigger()

    def _add_submenu(self, menu: QMenu, name: str) -> None:
        submenu = self._submenus[name]
        submenu.clear()
        contents = self._contents[name]()
        if isinstance(contents, list):
            for action in contents:
                _add_stand_in(submenu, action)
        else:
            for text, chosen in contents.items():
                submenu.addAction(text.replace("&", "&&"), chosen)
        menu.addMenu(submenu).setEnabled(bool(contents))


def _is_in_view(action: QAction) -> bool:
    owner = action.parent()
    return action.objectName() in COMMANDS and isinstance(owner, QWidget) and owner.isVisible() and owner.isEnabled()


def _add_stand_in(menu: QMenu, action: QAction) -> None:
    # The key is only text here. As a second shortcut it would make the real one ambiguous.
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    stand_in = menu.addAction(f"{action.text()}\t{keys}")
    stand_in.setEnabled(action.isEnabled())
    stand_in.setCheckable(action.isCheckable())
    stand_in.setChecked(action.isChecked())
    stand_in.triggered.connect(action.trigger)
