"""A run's verdict and problems in words, the same in the window and the terminal."""

from collections.abc import Sequence
from typing import assert_never

from meterstudio.language import tr
from meterstudio.project.runs import Problem, Run, RunReview, Verdict, describe_figures

_HEADLINE_FIGURES = ("exact", "dial_error", "map50_95")


def describe_verdict(review: RunReview) -> str:
    """How the run compared with the model that was in use, and what came of that."""
    rival = tr("the model in use") if review.rival else tr("the starter models")
    figures = {name: value for name, value in review.rival_figures.items() if name in _HEADLINE_FIGURES}
    match review.verdict:
        case Verdict.BETTER:
            return tr("It beat {rival} on the same photos, and was put in use.", rival=rival)
        case Verdict.NOT_BETTER:
            return tr(
                "It did not clearly beat {rival} on the same photos ({figures}), so it was not put in use.",
                rival=rival,
                figures=describe_figures(figures),
            )
        case Verdict.NOT_COMPARED:
            return tr("None of its validation photos could be opened to compare it, so it was not put in use.")
        case Verdict.ALREADY_ACTIVE:
            return tr("It was already in use, and stayed so.")
        case _:
            assert_never(review.verdict)


def describe_problems(run: Run, review: RunReview) -> str:
    """What went wrong, the likely causes, and what to do. Empty if the run went well."""
    return " ".join(_advice(problem, run) for problem in review.problems)


def describe_lost_zeros(class_names: Sequence[str]) -> str:
    return tr(
        "The labels of “{name}” have lost their leading zeros, as numbers do in a spreadsheet: 576 where the meter "
        "shows 00576. A model learns badly from such labels.",
        name="”, “".join(class_names),
    )


def lost_zeros_advice(class_names: Sequence[str]) -> str:
    remedy = tr("Train offers to restore them in the window; the command is “meterstudio restore-zeros PROJECT”.")
    return f"{describe_lost_zeros(class_names)} {remedy}"


def _advice(problem: Problem, run: Run) -> str:
    match problem:
        case Problem.POOR:
            return tr("This model is poor.")
        case Problem.LOST_ZEROS:
            return lost_zeros_advice(run.lost_zeros)
        case Problem.STARVED if run.can_resume:
            return tr("It ended before it could learn (steps taken: {count}). Resume it.", count=run.fewest_steps)
        case Problem.STARVED:
            return tr(
                "It had too little time to learn (steps taken: {count}), as starting up counts too. "
                "Close other programs, and train for longer.",
                count=run.fewest_steps,
            )
        case Problem.SUSPECT_LABELS:
            return tr(
                "Many labels differ from what is clearly read in their photos. "
                "Check that each reading belongs to its photo, and is typed as the meter shows it."
            )
        case Problem.TOO_SHORT:
            return tr("It had not finished learning when it ended. Train for longer.")
        case Problem.FEW_PHOTOS:
            return tr("It had only {count} photos to learn from. Label thirty or more.", count=run.training_photos)
        case Problem.BOXES_MISSED:
            return tr("It misses many boxes. Check that every meter is boxed, and in the same way on each photo.")
        case Problem.HARD_PHOTOS:
            return tr("Look at its mistakes on the Evaluate tab, mend wrong labels, and label more such photos.")
        case _:
            assert_never(problem)
