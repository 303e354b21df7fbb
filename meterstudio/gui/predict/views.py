"""A photo with the model's results drawn on."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from meterstudio.gui import theme
from meterstudio.gui.dial_painting import paint_dial
from meterstudio.gui.photo_view import PhotoView
from meterstudio.gui.tags import percent
from meterstudio.inference.result import Result
from meterstudio.language import tr


class ResultView(PhotoView):
    """Draws `results` over the photo. A doubted one is dashed, and the `highlighted` one is bold."""

    def __init__(self, placeholder: str) -> None:
        super().__init__(placeholder)
        self.results: list[Result] = []
        self.highlighted = -1

    def paint_overlay(self, painter: QPainter) -> None:
        taken = [self.screen_bounds(result.corners) for result in self.results]
        for index, result in enumerate(self.results):
            colour = QColor(result.label_class.colour)
            self.draw_outline(
                painter, result.corners, colour, strong=index == self.highlighted, dashed=result.needs_review
            )
            if result.dial and self.tags_shown:
                paint_dial(self, painter, result.dial, result.scale)
        for result in self.results:
            self._draw_result_tag(painter, result, taken)

    def _draw_result_tag(self, painter: QPainter, result: Result, taken: list[QRectF]) -> None:
        colour = QColor(result.label_class.colour)
        if result.label_class.kind.spec.is_glyph:
            text = result.label_class.name
        else:
            text = f"{result.text or result.label_class.name} · {percent(result.confidence)}"
        if result.needs_review and result.is_read:
            text = "{} · {}".format(text, tr("check"))
            colour = QColor(theme.AMBER)
        self.draw_tag(painter, self.screen_bounds(result.corners), text, colour, taken)
