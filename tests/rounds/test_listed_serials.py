import cv2
import numpy as np
from made_up_rounds import list_meters

from meterstudio.inference.lazy_image import LazyImage
from meterstudio.rounds.listed_serials import find_listed_serials


def test_of_several_numbers_anywhere_in_a_photo_the_listed_one_is_found(project):
    list_meters(project, "Meter\n45180021\n45180027\n")
    photo = np.full((900, 1200, 3), 225, np.uint8)
    for text, place in (("No 77310562", (400, 400)), ("45180021", (60, 850))):
        cv2.putText(photo, text, place, cv2.FONT_HERSHEY_SIMPLEX, 1, (20, 20, 20), 2)
    (finding,) = find_listed_serials(LazyImage(photo), project.records.meters)
    assert finding.box.reading == "45180021" and finding.box.y > 800
