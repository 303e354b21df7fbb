"""A run's curves."""

import pyqtgraph
from PySide6.QtWidgets import QWidget

from meterstudio.gui import theme
from meterstudio.gui.widgets import column, frame, label, row
from meterstudio.project.runs import Figures

_PLOTS = {
    "Loss": [("training_loss", "training", "#2f9bff"), ("validation_loss", "validation", "#ff9f1c")],
    "On validation photos, %": [
        ("exact", "exactly right", "#3ccb8a"),
        ("map50", "mAP50", "#a879ff"),
        ("map50_95", "mAP50-95", "#2f9bff"),
        ("dial_error", "dial error", "#f0508c"),
    ],
}


class Curves(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[str, pyqtgraph.PlotDataItem] = {}
        self._keys: dict[str, QWidget] = {}
        self._loss, self._quality = plots = [self._plot(series) for series in _PLOTS.values()]
        self._quality.setYRange(0, 100, padding=0.04)
        cards = [
            frame(
                "card",
                column(
                    row(label(title, "heading"), None, *(self._keys[s[0]] for s in series), gap=12), plot, margin=14
                ),
            )
            for (title, series), plot in zip(_PLOTS.items(), plots, strict=True)
        ]
        self.setLayout(layout := row(*cards, gap=12))
        for index in range(len(cards)):
            layout.setStretch(index, 1)

    def _plot(self, series: list[tuple[str, str, str]]) -> pyqtgraph.PlotWidget:
        plot = pyqtgraph.PlotWidget(background=theme.COLOURS["panel"], enableMenu=False)
        plot.setMouseEnabled(False, False)
        plot.hideButtons()
        plot.showGrid(y=True, alpha=0.12)
        plot.setMinimumHeight(150)
        for side in ("left", "bottom"):
            plot.getAxis(side).setPen(theme.COLOURS["faint"])
            plot.getAxis(side).setTextPen(theme.COLOURS["muted"])
            plot.getAxis(side).setStyle(maxTickLevel=1)
            plot.getAxis(side).enableAutoSIPrefix(False)
        plot.setLabel("bottom", "seconds")
        for name, caption, colour in series:
            pen = pyqtgraph.mkPen(colour, width=2)
            self.lines[name] = plot.plot(
                pen=pen, antialias=True, symbol="o", symbolSize=5, symbolPen=None, symbolBrush=colour
            )
            self._keys[name] = label(f"● {caption}")
            self._keys[name].setStyleSheet(f"color: {colour}; font-size: 12px")
        return plot

    def show_curve(self, curve: list[Figures], budget: float) -> None:
        for name, line in self.lines.items():
            points = [point for point in curve if name in point]
            factor = 1 if name.endswith("loss") else 100
            line.setData([point["seconds"] for point in points], [point[name] * factor for point in points])
            self._keys[name].setVisible(bool(points) or name.endswith("loss"))
        highest = max((value for point in curve for name, value in point.items() if name.endswith("loss")), default=1)
        self._loss.setYRange(0, highest, padding=0.04)
        for plot in (self._loss, self._quality):
            plot.setXRange(0, budget, padding=0.02)
