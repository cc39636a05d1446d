"""Logistic regression whose slopes cannot be negative, by Newton's method.

scipy.optimize gives the same, but takes a tenth of a short run to import.

>>> scores, targets = np.array([[-1.0], [1.0]]), np.array([0.25, 0.75])
>>> rising_logistic(scores, targets, np.ones(2), np.zeros((2, 2))).round(3).tolist()[0]
1.099
"""

from itertools import combinations

import numpy as np

from auctor.arrays import Floats

_MOST_STEPS = 100
_SETTLED = 1e-14  # of the total weight: the fall in loss that another step promises


def rising_logistic(scores: Floats, targets: Floats, weights: Floats, penalty: Floats) -> Floats:
    """The few slopes, then the intercept, with the least weighted log loss plus θ'·penalty·θ/2."""
    design = np.column_stack([scores, np.ones(len(scores))])
    every = np.arange(design.shape[1])
    best, least = np.zeros(len(every)), np.inf
    # The answer is the free optimum with some slopes held at 0. Mostly, none is.
    for held in (own for count in every for own in combinations(every[:-1], count)):
        free, fit = np.delete(every, list(held)), np.zeros(len(every))
        fit[free], loss = _newton(design[:, free], targets, weights, penalty[np.ix_(free, free)])
        if (fit[:-1] >= 0).all() and loss < least:
            best, least = fit, loss
            if not held:
                break
    return best


def _newton(
    design: Floats, targets: Floats, weights: Floats, penalty: Floats
) -> tuple[Floats, float]:
    def loss_at(fit: Floats) -> float:
        odds = design @ fit
        return float(weights @ (np.logaddexp(0, odds) - targets * odds) + fit @ penalty @ fit / 2)

    fit = np.zeros(design.shape[1])
    loss = loss_at(fit)
    for _ in range(_MOST_STEPS):
        chances = (1 + np.tanh(design @ fit / 2)) / 2
        slope = (weights * (chances - targets)) @ design + penalty @ fit
        step = np.linalg.solve(
            design.T * (weights * chances * (1 - chances)) @ design + penalty, slope
        )
        if slope @ step <= _SETTLED * weights.sum():
            return fit - step, loss
        while (lower := loss_at(fit - step)) > loss:
            step /= 2
        fit, loss = fit - step, lower
    return fit, loss
