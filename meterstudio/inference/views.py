"""The sets of crops that models' networks are shown."""

from dataclasses import dataclass, replace

from meterstudio.imaging.geometry import Size, crop
from meterstudio.inference import crops
from meterstudio.inference.crops import Strip, View


@dataclass(frozen=True)
class Views:
    """How each standard network's input is cut from a photo. `ModelConfig.views` chooses a model's own."""

    row_aligner: View
    digit_reader: Strip
    dial_aligner: View
    dial_face: View
    polar_size: Size
    """The dial reader's input, which is the face unrolled."""
    state_reader: View
    text_reader: View = crops.TEXT_READER


VIEWS = Views(
    crops.ROW_ALIGNER,
    crops.DIGIT_READER,
    crops.DIAL_ALIGNER,
    crops.DIAL_FACE,
    crops.POLAR_SIZE,
    crops.STATE_READER,
)
# Older models keep the crop that they were trained on, so that they read exactly as they did.
_FORMAT_2_VIEWS = Views(
    row_aligner=View((128, 48), (1.45, 2.3), crop=crop),
    digit_reader=Strip((256, 40), (1.08, 1.12), 160, crop=crop),
    dial_aligner=View((112, 112), (1.12, 1.12), crop=crop),
    dial_face=View((192, 192), (1.15, 1.15), crop=crop),
    polar_size=(256, 32),
    state_reader=View((128, 40), (1.1, 1.1), crop=crop),
)
VIEWS_BY_GENERATION = {
    1: replace(_FORMAT_2_VIEWS, digit_reader=Strip((192, 40), (1.08, 1.25), 192, crop=crop)),
    2: _FORMAT_2_VIEWS,
    3: VIEWS,
}
