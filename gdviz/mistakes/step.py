"""One step of a run, with all that went into it."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gdviz.core.arrays import Array, Indices
from gdviz.core.batches import members
from gdviz.core.descent import Rules, new_rules, walk
from gdviz.core.problem import Problem
from gdviz.core.run import Run


@dataclass(frozen=True)
class Step:
    """The step that leaves one iteration, in the coordinates of the descent."""

    problem: Problem
    theta: Array
    previous: Array  # θ an iteration earlier, or at the start, θ itself
    rate: float
    rules: Rules  # with their memory from before the step
    rows: Indices | None  # the mini-batch

    @cached_property
    def gradient(self) -> Array:
        return self.problem.gradient(self.theta, self.rows)

    def direction(self, gradient: Array) -> Array:
        first, rest = map(copy, self.rules)
        return np.append(first.direction(gradient[:1]), rest.direction(gradient[1:]))

    def taken(self, gradient: Array, rate: float | None = None) -> Array:
        """Where the step ends if this is taken for the gradient."""
        return self.theta - (rate or self.rate) * self.direction(gradient)

    @cached_property
    def result(self) -> Array:
        return self.taken(self.gradient)

    def remembered(self, name: str, parameter: int) -> float:
        """What the optimizer holds for this parameter. Until its first step, that is one 0."""
        held = np.ravel(getattr(self.rules[parameter > 0], name))
        return float(held[max(parameter - 1, 0) % len(held)])


def step_from(run: Run, iteration: int) -> Step:
    problem, method = run.problem, run.method
    rules = new_rules(problem, method)
    if rules[1].memory:
        so_far = method.but(iterations=iteration)
        walk(problem, so_far, method.alpha, problem.start_of(method), rules)
    size = method.batch_of(problem.count)
    rows = next(members(problem.count, size, method, [iteration])) if size else None
    (previous, theta), _ = run.at(np.array([max(iteration - 1, 0), iteration]), problem)
    return Step(problem, theta, previous, method.rate(method.alpha, iteration), rules, rows)
