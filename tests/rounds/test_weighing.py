import pytest
from made_up_rounds import counter, dial, list_meters, read_round, said

from meterstudio.inference.doubts import Doubt

HEADINGS = "Meter,Digits,Decimals,Last reading,Range,High limit\n"


@pytest.mark.parametrize(
    ("entry", "result", "value", "doubts"),
    [
        (",3,1061.2", counter("01088592"), 1088.592, []),
        (",,1061.2", counter("01088592"), 1088.592, []),
        (",3,1061.2", counter("01088"), 1088, ["other_digits"]),
        (",3,1061.2", counter("01088.59"), 1088.59, ["other_digits"]),
        ("8,3,", counter("1088592"), 1088.592, ["other_digits"]),
        # What does not fit takes nothing from a reading that does.
        (",0,1061", counter("1088", 0.7, alternatives={"1088": 0.7, "7088": 0.29}), 1088, []),
        (",0,1061", counter("1088", 0.7, alternatives={"1088": 0.7, "1083": 0.29}), 1088, ["low_confidence"]),
        (",0,1061", counter("1088", 0.4, alternatives={"1088": 0.7, "7088": 0.29}), 1088, ["low_confidence"]),
        (",0,1061", counter("7088", 0.7, alternatives={"7088": 0.7, "1088": 0.29}), 1088, ["second_choice"]),
        # Clear digits that follow the last reading were a whole row.
        (",0,1061", counter("1088", 0.6, alternatives={"1088": 0.99}), 1088, []),
        (",0,", counter("1088", 0.6, alternatives={"1088": 0.99}), 1088, ["low_confidence"]),
        # Nothing is invented, and a sure reading stays however badly it fits.
        (",0,1061", counter("7088", 0.7, alternatives={"7088": 0.7}), 7088, ["jumped", "low_confidence"]),
        (",0,1061", counter("1038", alternatives={"1038": 0.95, "1088": 0.04}), 1038, ["fell"]),
        (",0,1061", counter("1088", doubts=[Doubt.CUT_OFF]), 1088, ["cut_off"]),
        (",,,0-16 bar,", dial(0.25), 4, []),
        (",,,-1 to 3,", dial(0.25), 0, []),
        (",,,0-16,3.5", dial(0.25), 4, ["above_limit"]),
        (",,,0-16,", dial(0.25, printed=10), 4, ["other_scale"]),
        (",,,,", dial(0.25, printed=10), 2.5, []),
        (",,,,", dial(0.25), None, ["no_range"]),
    ],
)
def test_the_list_settles_doubts_but_invents_nothing(project, entry, result, value, doubts):
    list_meters(project, f"{HEADINGS}A1,{entry}\n")
    (row,) = read_round(project, {"A1.png": [result]}).rows
    assert said(row) == ("A1", value, doubts)
