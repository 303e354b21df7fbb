"""Judging one meter's rows in a round together: against its past, against its limits, and against each other."""

from collections.abc import Sequence
from datetime import timedelta

from meterstudio.batch.history import anomalies
from meterstudio.kinds.numbers import decimal_count
from meterstudio.project.rounds import Check
from meterstudio.rounds.expectation import Expectation, Past, only_rises
from meterstudio.rounds.flags import Flag
from meterstudio.rounds.rows import Outcome, Row, tidy

_ONE_VISIT = timedelta(hours=1)
"""Photos of a meter that are no further apart should show the same."""
_LAST_DIGIT_STEPS = 1
"""A wheel that is turning may be read either way."""
_RUNNING_SHARE = 0.02
"""Of a value that does not only rise, or of one whole unit of a counter, by which it may move between two shots."""
_FEWEST_TO_OUTVOTE = 3


def judge_series(rows: Sequence[Row], past: Sequence[Past], round_name: str) -> list[Past]:
    """Set the flags, previous readings and consumption of one display's rows. Returns those readings that are trusted.

    A reading that waits for review is not trusted, so one misread does not condemn those after it.
    """
    visits = _visits(rows)
    known = list(past)
    odd = _odd_visits(visits) if not known else set()
    for number, visit in enumerate(visits):
        for row in visit:
            _judge(row, known, row.check)
            if number in odd and not row.flags:
                row.flags = (Flag.OUT_OF_LINE,)
        main = max(reversed(visit), key=_preference) if len(visit) > 1 else visit[0]
        others = [row for row in visit if row is not main]
        for row in others:
            row.is_repeat = True
        if disagreeing := [row for row in others if not _agree(row, main)]:
            for row in [main, *(each for each in disagreeing if not _may_be_earlier(each, main))]:
                row.flags += (Flag.PHOTOS_DISAGREE,)
        if not main.needs_review and main.value is not None:
            known.append(Past(main.value, main.entry.time, main.has_exact_time, round_name))
    return known[len(past) :]


def preview(row: Row, past: Sequence[Past], start: float | None, final: float | None) -> Row:
    """Judge by itself a copy of a row that a person is changing. `start` and `final` are as in `Check`."""
    _judge(row, past, Check("", start=start, final=final))
    return row


def is_counter(row: Row) -> bool:
    meter = None if row.display else row.meter
    return bool(row.label_class and only_rises(meter, row.label_class, row.scale.unit, row.reading))


def _preference(row: Row) -> tuple[bool, bool, float]:
    """Of a visit's photos, a checked one counts, then one with nothing against it, and then a counter's highest."""
    is_sound = not row.flags and (row.outcome is Outcome.CHECKED or not row.own_concerns)
    return row.outcome is Outcome.CHECKED, is_sound, (row.value or 0) if is_counter(row) else 0


def _may_be_earlier(row: Row, main: Row) -> bool:
    """Whether a counter may have shown a reading on its way to the one that counts. Only that one then needs a look."""
    if row.has_exact_time or row.previous is None or not is_counter(row) or row.flags or main.flags:
        return False
    return (row.value or 0) < (main.value or 0)


def _visits(rows: Sequence[Row]) -> list[list[Row]]:
    """The rows in order of time. A round visits a listed meter once, unless its photos' own times say otherwise."""
    visits: list[list[Row]] = []
    for row in sorted(rows, key=lambda row: (row.entry.time, row.entry.name)):
        before = visits[-1][-1] if visits else None
        if before and row.meter:
            is_apart = row.has_exact_time and before.has_exact_time and row.entry.time - before.entry.time > _ONE_VISIT
        else:
            is_apart = before is None or row.entry.time != before.entry.time or not row.has_exact_time
        if is_apart:
            visits.append([])
        visits[-1].append(row)
    return visits


def _odd_visits(visits: Sequence[Sequence[Row]]) -> set[int]:
    """With no earlier reading to start from, the first may be the misread one, which only the later ones can show."""
    rows = [visit[0] for visit in visits]
    if len(rows) < _FEWEST_TO_OUTVOTE or not is_counter(rows[0]):
        return set()
    times = [(row.entry.time - rows[0].entry.time).total_seconds() for row in rows]
    confidences = [1.0 if row.outcome is not Outcome.READ else 0.5 for row in rows]
    odd = anomalies(times, [row.value or 0 for row in rows], confidences)
    first_sound = next((number for number in range(len(rows)) if number not in odd), 0)
    return set(range(first_sound))


def _judge(row: Row, past: Sequence[Past], check: Check | None) -> None:
    assert row.value is not None and row.reading is not None
    row.previous = past[-1] if past else None
    flag = None
    row.consumption = None
    row.is_repeat = False
    row.rolled_over = False
    row.was_replaced = False
    if past and is_counter(row):
        expected = Expectation(past, row.entry.time if row.has_exact_time else None)
        step = expected.step(row.value, row.reading)
        if (since_replaced := _since_replaced(row, check, past[-1], expected)) is not None:
            row.was_replaced = True
            row.consumption = tidy(since_replaced)
        else:
            flag = step.flag
            row.rolled_over = step.rolled_over
            row.consumption = tidy(step.consumption)
    row.flags = tuple(each for each in (flag, _limit_flag(row, row.value)) if each)


def _since_replaced(row: Row, check: Check | None, previous: Past, expected: Expectation) -> float | None:
    """The consumption of a meter that was replaced since its previous reading, or None if it was not."""
    assert row.value is not None
    if check and check.start is not None:
        on_the_old = 0 if check.final is None else check.final - previous.value
        return on_the_old + row.value - check.start
    replaced = row.meter.replaced if row.meter else None
    if replaced is None or row.value >= previous.value:
        return None
    is_between = previous.time is None or previous.time.date() <= replaced <= row.entry.time.date()
    is_fresh = expected.step(previous.value + row.value, "").flag is None
    return row.value if is_between and is_fresh else None


def _limit_flag(row: Row, value: float) -> Flag | None:
    meter = row.meter
    if meter is None or row.display:
        return None
    if meter.low is not None and value < meter.low:
        return Flag.BELOW_LIMIT
    if meter.high is not None and value > meter.high:
        return Flag.ABOVE_LIMIT
    return None


def _agree(first: Row, second: Row) -> bool:
    assert first.label_class and first.reading and second.reading and first.value is not None
    spec = first.label_class.kind.spec
    if spec.is_continuous:
        return spec.agree(first.reading, second.reading, first.label_class, first.scale)
    step = _LAST_DIGIT_STEPS * 10.0 ** -min(decimal_count(first.reading), decimal_count(second.reading))
    running = _RUNNING_SHARE * (1 if is_counter(first) else abs(first.value))
    return tidy(abs(first.value - (second.value or 0))) <= max(step, running)
