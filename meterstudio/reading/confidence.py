"""From the networks' evidence to the probability of being right."""

import math
from collections.abc import Sequence

import numpy as np

from meterstudio.methods.chances import logit, sigmoid

UNCALIBRATED = (1.0, 0.0)


def calibrated(evidence: float, calibration: tuple[float, float]) -> float:
    slope, bias = calibration
    chance = 1 / (1 + math.exp(-(slope * logit(evidence) + bias)))
    # However well validation went, what the networks doubt stays doubtful.
    return min(chance, 0.5 + evidence / 2, 3 * evidence)


def fit_calibration(
    evidence: Sequence[float], right: Sequence[bool], prior: tuple[float, float] = UNCALIBRATED
) -> tuple[float, float]:
    """Platt scaling, held near `prior` so that a handful of photos cannot swing it."""
    features = np.array([[logit(each), 1.0] for each in evidence]).reshape(-1, 2)
    stiffness, weights = np.diag([25.0, 2.0]), np.array(prior)
    for _ in range(50):
        chances = sigmoid(features @ weights)
        gradient = features.T @ (chances - right) + stiffness @ (weights - prior)
        weights -= 0.5 * np.linalg.solve(features.T * (chances * (1 - chances) + 1e-3) @ features + stiffness, gradient)
    return round(max(float(weights[0]), 0.2), 3), round(float(weights[1]), 3)
