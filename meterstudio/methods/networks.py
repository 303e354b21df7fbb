"""The networks and detectors that methods are made of. A network's name is that of its file, so it never changes."""

from meterstudio.language import QT_TR_NOOP
from meterstudio.methods.method import Network

CENTERNET = Network("finder", is_quantised=True)
YOLO = Network("detector", title=QT_TR_NOOP("Detector"))

ROW_ALIGNER = Network("row_aligner", "views.row_aligner.size", is_quantised=True)
DIGIT_READER = Network("digit_reader", "views.digit_reader.size", is_quantised=True)
DIAL_ALIGNER = Network("dial_aligner", "views.dial_aligner.size", is_quantised=True)
DIAL_READER = Network("dial_reader", "views.polar_size", is_quantised=True)
STATE_READER = Network("state_reader", "views.state_reader.size")
LARGE_DIGIT_READER = Network("large_digit_reader", "views.digit_reader.size", is_tuned=False, is_quantised=True)
TEXT_DETECTOR = Network("text_detector", is_tuned=False, is_quantised=True)
TEXT_READER = Network("text_reader", "views.text_reader.size", any_width=True, is_quantised=True)
STANDARD_READERS = (
    ROW_ALIGNER,
    DIGIT_READER,
    LARGE_DIGIT_READER,
    DIAL_ALIGNER,
    DIAL_READER,
    STATE_READER,
    TEXT_DETECTOR,
    TEXT_READER,
)
"""Those of the standard recognizers. Every method has them, to read with or to check its own readers."""

DIGIT_DETECTOR = Network("digit_detector", title=QT_TR_NOOP("Digits"))
DIGIT_CLASSIFIER = Network("digit_classifier", "reader_square", channels=2)
DIAL_REGRESSOR = Network("dial_regressor", "reader_square")

CENTERNET_DETECTOR = "meterstudio.inference.detectors.centernet:CenterNetDetector"
YOLO_DETECTOR = "meterstudio.inference.detectors.yolo:YoloDetector"
TEMPLATE_DETECTOR = "meterstudio.inference.detectors.template:TemplateDetector"
