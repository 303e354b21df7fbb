"""The Predict tab: a labelled photo on the left, the photo to read on the right, and its results below."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtGui import QFont, QGuiApplication
from PySide6.QtWidgets import QComboBox, QFileDialog, QLineEdit, QWidget

from meterstudio import STARTER_MODEL, UserError
from meterstudio.gui import pictures, theme
from meterstudio.gui.background import Worker
from meterstudio.gui.drops import dropped_photo
from meterstudio.gui.predict.model_card import ModelCard
from meterstudio.gui.predict.reader import Request, read
from meterstudio.gui.predict.reference import Reference
from meterstudio.gui.predict.views import ResultView, percent
from meterstudio.gui.session import Session
from meterstudio.gui.widgets import Table, action, button, column, frame, label, named, row, tool
from meterstudio.project.model import Kind
from meterstudio.project.typed import parse_range
from meterstudio.reading.results import Result

_FRAMINGS = {"Whole photo": None, "Cut-out display": Kind.DIGITS, "Cut-out dial": Kind.DIAL}
_NOTHING_FOUND = "No meter found. If the picture shows only a display or a dial, choose “Cut-out” above it."


class PredictTab(QWidget):
    def __init__(self, session: Session | None) -> None:
        super().__init__()
        self._session = session
        self._photo: tuple[Path | bytes, str] | None = None
        self._request: Request | None = None
        self._worker = Worker(self)
        self.card = ModelCard(session)
        self.reference = Reference(session) if session else None
        self.view = ResultView("Drop a photo of a meter here,\npaste one, or browse for one.")
        self.framing = named(QComboBox(), "What the picture shows")
        self.framing.addItems(list(_FRAMINGS))
        self.table = Table("Class", "Reading", "Confidence", "Verdict")
        self.status = label("", "muted", wrap=True)
        self.range_start, self.range_end = QLineEdit(placeholderText="0"), QLineEdit(placeholderText="end")
        self._range = frame("", row(label("Dial's scale, from"), self.range_start, label("to"), self.range_end))
        self._range.setFixedWidth(300)
        self._range.hide()
        self._lay_out()
        for changed in (
            self.card.changed,
            self.framing.activated,
            self.range_start.textEdited,
            self.range_end.textEdited,
        ):
            changed.connect(self._read)
        self.table.itemSelectionChanged.connect(self._highlight)
        if session and self.reference:
            session.classes_changed.connect(self._read)
            self.reference.read_asked.connect(self.take)

    def _lay_out(self) -> None:
        paste = action(self, "Paste a photo", self._paste, ["Ctrl+V"], "paste")
        heading = row(
            label("Photo to read", "heading"), None, self.framing, tool(paste), button("Browse…", self._browse), gap=6
        )
        target = frame("card", column(heading, self.view, margin=12, grow=self.view))
        photos = row(*filter(None, [self.reference, target]), gap=12)
        for index in range(photos.count()):
            photos.setStretch(index, 1)
        top = row(label("Results", "heading"), 8, self.status, self._range, grow=self.status)
        self._results = frame("card", column(top, self.table, margin=12, gap=4))
        self._results.setFixedHeight(150)
        self.setLayout(column(self.card, photos, self._results, margin=16, gap=12, grow=photos))

    def drop(self, source: Path | bytes, at: QPoint | None) -> None:
        """`at` is where on the screen, if the drop was aimed at this tab."""
        if at is not None and self.reference and self.reference.rect().contains(self.reference.mapFromGlobal(at)):
            self.reference.take(source)
        else:
            self.take(source)

    def take(self, source: Path | bytes, name: str = "") -> None:
        name = name or (source.name if isinstance(source, Path) else "Pasted picture")
        self._photo = self._request = None
        self._show_results([])
        try:
            self.view.show_photo(pictures.load(source, name=name))
        except UserError as error:
            self.view.show_photo(None, str(error))
            self.status.clear()
        else:
            # The last photo's range must not give this one a value.
            self._photo = source, name
            self.range_start.clear()
            self.range_end.clear()
            self._read()

    def _browse(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "A photo to read", "", pictures.SUFFIX_FILTER)[0]:
            self.take(Path(name))

    def _paste(self) -> None:
        if source := dropped_photo(QGuiApplication.clipboard().mimeData()):
            self.take(source)
        else:
            self.status.setText("There is no photo on the clipboard.")

    def _read(self) -> None:
        if self._photo is None:
            return
        try:
            dial_range = parse_range(self.range_start.text(), self.range_end.text())
        except UserError:
            dial_range = None
        folder = self.card.run.model_folder if self.card.run else STARTER_MODEL
        classes = self._session.project.classes if self._session else ()
        self._request = request = Request(
            *self._photo, folder, classes, _FRAMINGS[self.framing.currentText()], dial_range
        )
        self.status.setText("Reading…")
        self._worker.submit(partial(read, request), partial(self._done, request), self._failed)

    def _done(self, request: Request, results: list[Result]) -> None:
        if request is self._request:
            self._show_results(results)
            self.status.setText(request.name if results else _NOTHING_FOUND)

    def _failed(self, message: str) -> None:
        self._show_results([])
        self.status.setText(message)

    def _show_results(self, results: list[Result]) -> None:
        self.view.results = results = sorted(results, key=lambda result: (not result.is_read, result.box[1]))
        self.table.setRowCount(0)
        for result in results:
            verdict = f"Check it. {result.doubt or ''}" if result.needs_review else "Sure"
            name, reading, _, judged = self.table.add_row(
                result.label_class.name, result.text, percent(result.confidence), verdict
            )
            name.setIcon(theme.swatch(result.label_class.colour))
            font = QFont(self.font())
            font.setPixelSize(17)
            font.setWeight(QFont.Weight.DemiBold)
            reading.setFont(font)
            judged.setForeground(theme.colour("warning" if result.needs_review else "good"))
        self._results.setFixedHeight(92 + 32 * min(max(len(results), 2), 6))
        self._range.setVisible(any(result.label_class.kind is Kind.DIAL for result in results))
        self._highlight()

    def _highlight(self) -> None:
        self.view.highlighted = self.table.currentRow()
        self.view.update()
