"""The usual mistakes. Each says what a student who makes it takes for the gradient."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gdviz.core.arrays import Array, Indices
from gdviz.core.problem import Problem
from gdviz.problems.fit import AT_ONCE
from gdviz.problems.linear import LinearFit

MAX_ONE_BY_ONE = 30  # parameters


@dataclass(frozen=True)
class Steps:
    """Some steps on a problem, with a row of θ for each."""

    problem: Problem
    before: Array
    after: Array
    rows: Indices | None = None  # the mini-batch

    def gradient_at(self, thetas: Array) -> Array:
        problem = self.problem
        many = len(thetas) if problem.bowl else max(AT_ONCE // (problem.count or 1), 1)
        blocks = np.split(thetas, range(many, len(thetas), many))
        return np.vstack([problem.gradient(block, self.rows) for block in blocks])

    @cached_property
    def gradient(self) -> Array:
        return self.gradient_at(self.before)

    def late_gradient(self, updated: int | slice) -> Array:
        """The gradient once some of the parameters have moved."""
        thetas = self.before.copy()
        thetas[:, updated] = self.after[:, updated]
        return self.gradient_at(thetas)


def intercept_first(steps: Steps) -> Array:
    return np.hstack([steps.gradient[:, :1], steps.late_gradient(0)[:, 1:]])


def intercept_last(steps: Steps) -> Array:
    return np.hstack([steps.late_gradient(slice(1, None))[:, :1], steps.gradient[:, 1:]])


def one_by_one(steps: Steps) -> Array:
    size = steps.problem.size
    return np.column_stack([steps.late_gradient(slice(j))[:, j] for j in range(size)])


def without_x(steps: Steps) -> Array:
    return np.repeat(steps.gradient[:, :1], steps.problem.size, axis=1)


def without_intercept(steps: Steps) -> Array:
    return steps.gradient * (np.arange(steps.problem.size) > 0)


def feature_means(problem: Problem) -> Array:
    """With the 1 that θ₀ multiplies."""
    assert isinstance(problem, LinearFit)
    return problem.design_of(problem.inputs.summary.means[None])[0]  # type: ignore[no-any-return]


def pairing(problem: Problem) -> Array:
    """The part of the gradient that comes from pairing each x with its own y: −cov(x, y)."""
    at_zero = problem.gradient(np.zeros(problem.size))
    return at_zero - at_zero[0] * feature_means(problem)  # type: ignore[no-any-return]


def every_y_for_each_x(steps: Steps) -> Array:
    return steps.gradient - pairing(steps.problem)


def every_h_for_each_x(steps: Steps) -> Array:
    return steps.gradient[:, :1] * feature_means(steps.problem) + pairing(steps.problem)


def can_move_two(problem: Problem) -> bool:
    return problem.size > 1 and problem.fixed is None


def is_linear(problem: Problem) -> bool:
    return isinstance(problem, LinearFit)


@dataclass(frozen=True)
class Slip:
    name: str
    what: str  # {first} stands for the symbol of θ₀, and {rest} for the others.
    where: str  # The line of a loop to look at.
    gradient: Callable[[Steps], Array]
    suits: Callable[[Problem], bool] = lambda problem: True
    repeats_last_step: bool = False  # On top of the new one.
    happens_by_hand: bool = True

    def told(self, names: tuple[str, ...]) -> str:
        rest = names[-1] if len(names) < 3 else f"{names[1]}…{names[-1]}"
        return self.what.format(first=names[0], rest=rest)


TOGETHER = "Work out the whole gradient first, then update."
UPDATES = "Look for an update that stands above a line that works out the error or a gradient."
PAIRS = "Every prediction is compared with every y, not only with its own."
SHAPES = (
    "Look at the line that subtracts y: shapes (m, 1) and (m,) broadcast to (m, m). "
    "Give both the same shape."
)

SLIPS = (
    Slip(
        "sign",
        "The sign is wrong: subtract α times the gradient, to go downhill.",
        "Look at the update for a + in place of −, and at the error for y − h in place of h − y.",
        lambda steps: -steps.gradient,
    ),
    Slip(
        "sequential",
        "You updated {rest} with the new {first}. " + TOGETHER,
        UPDATES,
        intercept_first,
        can_move_two,
    ),
    Slip(
        "sequential",
        "You updated {first} with the new {rest}. " + TOGETHER,
        UPDATES,
        intercept_last,
        can_move_two,
    ),
    Slip(
        "sequential",
        "You updated each parameter with the new values of those before it. " + TOGETHER,
        UPDATES,
        one_by_one,
        lambda problem: 2 < problem.size <= MAX_ONE_BY_ONE,
    ),
    Slip(
        "no-x",
        "The x is missing: the gradient for {rest} adds up error·x, not the error alone.",
        "Look at the line that works out that gradient, for error * x.",
        without_x,
        is_linear,
    ),
    Slip(
        "intercept-frozen",
        "{first} has not moved, but it needs its own update, like {rest}.",
        "Look for a missing update, or an optimizer that was not given every parameter. "
        "If it is meant to stay, set fix=theta0.",
        without_intercept,
        can_move_two,
    ),
    Slip(
        "accumulated",
        "The earlier gradients are added to the new one. Each step must start its sums from 0.",
        "Look for a missing optimizer.zero_grad(), or sums that are set to 0 outside the loop.",
        lambda steps: steps.gradient,
        repeats_last_step=True,
    ),
    Slip("broadcast", PAIRS, SHAPES, every_y_for_each_x, is_linear, happens_by_hand=False),
    Slip("broadcast", PAIRS, SHAPES, every_h_for_each_x, is_linear, happens_by_hand=False),
)

# A slip in keeping the history, not in the steps.
ALIASED = Slip(
    "aliased",
    "The history holds one array many times, or else θ never moves.",
    "Look at the line that saves θ: append theta.copy(), or in PyTorch theta.detach().clone().",
    lambda steps: np.zeros_like(steps.before),
)
