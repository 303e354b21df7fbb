from dataclasses import replace

import pytest
from made_up_rounds import apply, counter, list_meters, read_round

from meterstudio.project.records import round_changes
from meterstudio.project.rounds import MeterFrom
from meterstudio.rounds import checking, outcomes
from meterstudio.rounds.flags import Flag
from meterstudio.rounds.reading import round_for
from meterstudio.rounds.sheet import RoundSheet


def outcome(row):
    line = row.as_json()
    return line["previous"], line["consumption"], line["doubts"]


@pytest.mark.parametrize(
    ("entry", "reading", "wanted"),
    [
        ("m³,1061,,", "01088", (1061, 27, [])),
        ("m³,1061,,", "01050", (1061, -11, ["fell"])),
        ("m³,1061,,", "02088", (1061, 1027, ["jumped"])),
        ("m³,99990,,", "00012", (99990, 22, [])),
        ("m³,60000,,", "00012", (60000, -59988, ["fell"])),
        ("m³,1061,,2026-03-10", "00012", (1061, 12, [])),
        ("m³,1061,no,", "01050", (1061, None, [])),
        ("V,231,,", "229", (231, None, [])),
    ],
)
def test_a_reading_is_judged_by_the_last(project, entry, reading, wanted):
    list_meters(project, f"Meter,Unit,Last reading,Only rises,Replaced,Decimals\nA1,{entry},0\n")
    (row,) = read_round(project, {"A1.png": [counter(reading)]}).rows
    assert outcome(row) == wanted


def test_two_photos_of_a_meter_must_agree_and_count_once(project):
    list_meters(project, "Meter,Last reading,Decimals\nA1,100,0\nB1,100,0\nC1,100,0\n")
    readings = {"A1.png": "00110", "A1 (2).png": "00110", "B1.png": "00110", "B1 (2).png": "00118"}
    sheet = read_round(project, {name: [counter(reading)] for name, reading in readings.items()})
    assert [row.needs_review for row in sheet.rows] == [False, False, False, True]
    assert sheet.rows[3].reading == "00118" and Flag.PHOTOS_DISAGREE in sheet.rows[3].flags
    assert sorted(row.consumption for row in sheet.rows if not row.is_repeat) == [10, 18]
    assert [meter.id for meter in sheet.missing()] == ["C1"]


def test_a_round_follows_the_last_trusted_reading_and_a_new_list_changes_no_old_round(project):
    list_meters(project, "Meter,Last reading,Decimals\nA1,100,0\nB1,100,0\n")
    first = read_round(project, {"A1.png": [counter("00110")], "B1.png": [counter("00910")]}, "February")
    second = read_round(project, {"A1.png": [counter("00121")], "B1.png": [counter("00120")]})
    assert list(map(outcome, second.rows)) == [(110, 11, []), (100, 20, [])]
    list_meters(project, "Meter,Last reading\nA1,121\nB1,125\n")
    third = read_round(project, {"A1.png": [counter("00300")], "B1.png": [counter("00130")]}, "April")
    assert list(map(outcome, third.rows)) == [(121, 179, ["jumped"]), (125, 5, [])]
    for sheet in (first, second):
        assert list(map(outcome, RoundSheet.load(project, sheet.round).rows)) == list(map(outcome, sheet.rows))


def test_a_checked_fall_needs_no_more_review_and_a_replacement_gives_its_consumption(project):
    list_meters(project, "Meter,Last reading,Decimals\nA1,900,0\n")
    sheet = read_round(project, {"A1.png": [counter("00012")]})
    sheet = apply(sheet, checking.accept(sheet, sheet.rows[0], checking.as_it_stands(sheet, sheet.rows[0])))
    assert not sheet.rows[0].needs_review and sheet.rows[0].is_exception
    replaced = replace(checking.as_it_stands(sheet, sheet.rows[0]), start=2, final=905)
    sheet = apply(sheet, checking.accept(sheet, sheet.rows[0], replaced))
    assert outcome(sheet.rows[0]) == (900, 15, [])


@pytest.mark.parametrize(
    ("readings", "flagged"),
    [
        (["00100", "00110", "00920", "00130"], [2]),
        (["00900", "00110", "00120", "00130"], [0]),
        (["230.1", "229.8", "230.4", "229.9"], []),
    ],
)
def test_with_no_list_a_folder_is_a_series_in_which_only_the_odd_reading_is_flagged(project, readings, flagged):
    sheet = read_round(project, {f"2026-0{n + 1}-01.png": [counter(each)] for n, each in enumerate(readings)})
    project.change(records=round_changes(by_folder := replace(sheet.round, meter_from=MeterFrom.FOLDER)))
    assert [place for place, row in enumerate(RoundSheet.load(project, by_folder).rows) if row.flags] == flagged


def test_next_months_folder_of_the_same_name_is_a_new_round(project, photos, tmp_path):
    read_round(project, {"a.png": []}, "in")
    assert round_for(project, [tmp_path / "in"], photos).name == "in 2"
    assert round_for(project, [tmp_path / "in"], [tmp_path / "in/a.png"]).name == "in"


def test_an_earlier_round_comes_from_the_cache_until_something_that_it_depends_on_changes(project, monkeypatch):
    monkeypatch.setattr(outcomes, "FEWEST_TO_CACHE", 1)
    list_meters(project, "Meter,Last reading,Decimals\nA1,100,0\n")
    first = read_round(project, {"A1.png": [counter("00110")], "B1.png": [counter("00050")]}, "February")
    second = read_round(project, {"A1.png": [counter("00121")], "B1.png": [counter("00060")]})

    def previous():
        return [row.as_json()["previous"] for row in RoundSheet.load(project, second.round).rows]

    list_meters(project, "Meter,Name,Last reading\nA1,Li,121\nZ9,Wu,1\n")
    assert outcomes.cached_outcome(project, first.round, "") and previous() == [110, None]
    list_meters(project, "Meter,Decimals\nB1,0\n")
    assert previous() == [110, 50]
    apply(
        first,
        checking.accept(first, first.rows[0], replace(checking.as_it_stands(first, first.rows[0]), reading="00112")),
    )
    assert previous() == [112, 50]


def test_rounds_follow_their_photos_dates_in_whatever_order_they_are_read(project):
    list_meters(project, "Meter,Last reading,Decimals\nA1,100,0\n")
    read_round(project, {"A1 2026-03-30.png": [counter("00121")]})
    read_round(project, {"A1 2026-02-27.png": [counter("00110")]}, "February")
    sheets = [RoundSheet.load(project, each) for each in project.records.rounds]
    assert [outcome(sheet.rows[0]) for sheet in sheets] == [(100, 10, []), (110, 11, [])]
