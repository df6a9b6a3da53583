"""The review of a student's own loop: where it first went wrong, and why."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from gdviz.core.arrays import LARGEST, Array
from gdviz.core.method import MAX_ITERATIONS, Method, starting_at
from gdviz.core.optimizers import OPTIMIZERS
from gdviz.core.problem import Problem
from gdviz.core.run import Run
from gdviz.core.words import rounded
from gdviz.mistakes.histories import History
from gdviz.mistakes.readings import Reading
from gdviz.mistakes.search import PLAIN, Finding, Search
from gdviz.mistakes.slips import Slip
from gdviz.mistakes.telling import Departure, paragraphs

UNKNOWN = "unknown"
TOO_LARGE = 1e100  # Past this, a gradient may overflow, so the rows are not judged.
MAY_OVERFLOW = 1e15  # From here, squares and sums overflow in float32.


class Review:
    """
    mistake      None, the name of a slip, or "unknown"
    first_wrong  the first iteration that is not a right step from the one before, or None
    alpha, loss  what the loop's steps show, where they do
    thetas       the path, intercept first, and with its start if that was missing
    """

    def __init__(
        self, problem: Problem, method: Method, history: History, alpha: float | None = None
    ) -> None:
        """`method` gives the scaling and the constants to try first. Its α plays no part."""
        if alpha is not None:
            alpha = PLAIN.but(alpha=alpha).alpha
        problem = problem.seen_by(method)
        rows = rows_for(problem, history)
        if problem.fixed is not None:
            problem = problem.seen_by(method.but(theta0=held_value(rows)))
        is_usable = np.logical_and.accumulate((np.abs(rows) < TOO_LARGE).all(axis=1))
        usable = rows[is_usable]
        search = Search(Reading(problem), method, usable, alpha, history.is_one_object)
        with np.errstate(all="ignore"):
            found = search.finding()
            self.thetas = found.trial.arranged(rows)
            # NaN out of the blue is no overflow, so something else in the loop made it.
            breaks_off = len(usable) < len(rows) and not may_overflow(found, rows[len(usable)])
            is_right = isinstance(found.rule, Method) and not found.has_other_alpha
            self.departure = None if is_right and not breaks_off else departure(found, alpha)
        if breaks_off and is_right:
            found = replace(found, rule=None)
        self.found, self.given_alpha = found, alpha
        self.reading = found.trial.reading.under(found.loss)
        self.alpha, self.loss = found.alpha, found.loss
        self.first_wrong = self.departure.iteration if self.departure else None
        self.mistake: str | None = None
        if self.departure:
            self.mistake = found.rule.name if isinstance(found.rule, Slip) else UNKNOWN

    @cached_property
    def run(self) -> Run:
        """The student's path, with a verdict on where it ended."""
        return Run.of_path(self.reading.problem, self.thetas)

    def run_on(self, problem: Problem) -> Run:
        """The same path, measured by another cost or scaling of the same model."""
        if problem is self.reading.problem:
            return self.run
        with np.errstate(all="ignore"):
            thetas = problem.from_data(self.reading.problem.to_data(self.thetas))
        return Run.of_path(problem, thetas)

    @cached_property
    def settings(self) -> dict[str, Any]:
        """The changes that make gdviz's own run the one that the loop should have made."""
        rule = self.found.rule if isinstance(self.found.rule, Method) else PLAIN
        constants = {name: getattr(rule, name) for name in OPTIMIZERS[rule.optimizer].constants}
        start = self.thetas[0].copy()
        if self.mistake and (self.thetas == start).all():
            start[self.reading.problem.free] = 0  # An aliased history shows only its end.
        return {
            **self.reading.changes,
            **starting_at((start + 0.0).tolist()),
            **constants,
            "alpha": min(max(self.given_alpha or self.alpha or self.fair_alpha, 1e-150), 1e100),
            "iterations": len(self.thetas) - 1,
            "optimizer": rule.optimizer,
            **dict.fromkeys(("batch_size", "tolerance")),
            "decay": 0.0,
        }

    @cached_property
    def fair_alpha(self) -> float:
        """For the right path, when the loop's α is neither given nor to be seen."""
        steps = self.found.trial.opening.steps
        with np.errstate(all="ignore"):
            along = 0.0
            if len(steps.before):
                along = np.sum((steps.before - steps.after) * steps.gradient)
                along /= np.sum(steps.gradient**2)
        if 0 < along < np.inf:
            return rounded(float(along), 2)
        bowl = self.reading.problem.bowl
        return rounded(0.5 / bowl.steepest, 1) if bowl else PLAIN.alpha

    @cached_property
    def paragraphs(self) -> list[str]:
        problem, alpha = self.reading.problem, self.given_alpha
        told = paragraphs(self.found, problem, self.departure, alpha, self.thetas)
        if not (alpha or self.alpha):
            told.append(f"The right path is drawn with α = {self.settings['alpha']:g}.")
        return [*told, f"Verdict on your path. {self.run.message}"]

    @property
    def message(self) -> str:
        return " ".join(self.paragraphs)

    def __repr__(self) -> str:
        return f"<Review. {self.message}>"


def rows_for(problem: Problem, history: History) -> Array:
    if len(history.values) > MAX_ITERATIONS:
        raise ValueError(f"the path may have up to {MAX_ITERATIONS:,} rows")
    try:
        rows = history.thetas(problem.size)
    except ValueError:
        if problem.fixed is None:
            raise
        rows = np.insert(history.thetas(problem.size - 1), 0, problem.fixed, axis=1)
    if np.abs(rows[0]).max() > LARGEST:
        raise ValueError(f"the path starts beyond {LARGEST:g}")
    return rows


def held_value(rows: Array) -> float:
    """A fixed θ₀ stands in the first column or the last."""
    is_last = rows[0, -1] == rows[1, -1] and rows[0, 0] != rows[1, 0]
    return float(rows[0, -1 if is_last else 0])


def may_overflow(found: Finding, next_row: Array) -> bool:
    last = found.trial.thetas[-1]
    sizes = np.abs([*last, *found.trial.reading.problem.gradient(last)])
    return bool(np.isfinite(next_row).all() or not sizes.max() < MAY_OVERFLOW)


def departure(found: Finding, alpha: float | None) -> Departure:
    """The first step that plain descent would not have taken."""
    trial = found.trial
    rate = alpha if found.has_other_alpha and isinstance(found.rule, Method) else found.rate
    if len(trial.thetas) < 2 or not rate:
        return Departure(1)
    rule = found.rule if isinstance(found.rule, Method) else PLAIN
    right_steps = trial.rates(rule).steps_at(rate)
    if right_steps == len(trial.thetas) - 1 or rule.optimizer != PLAIN.optimizer:
        return Departure(right_steps + 1)
    before, after = trial.thetas[right_steps : right_steps + 2]
    right = before - rate * trial.steps.gradient[right_steps]
    if trial.reading.problem.fixed is not None:
        right[0] = trial.reading.problem.fixed
    allowed = trial.slack[right_steps : right_steps + 2].sum(0) + rate * trial.noise[right_steps]
    worst = int(np.argmax(np.abs(after - right) > allowed))
    return Departure(right_steps + 1, (worst, float(after[worst]), float(right[worst])))
