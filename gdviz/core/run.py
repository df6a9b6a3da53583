"""A run of gradient descent, with its history and its verdict."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from gdviz.core.arrays import Array, Indices, as_numbers
from gdviz.core.closed_form import ClosedForm
from gdviz.core.descent import Recording, record
from gdviz.core.diagnosis import Trajectory, diagnose, end_of
from gdviz.core.method import Method
from gdviz.core.observing import by_observation
from gdviz.core.outcomes import Diagnosis, limit_of
from gdviz.core.problem import Problem
from gdviz.core.verdict import sentence


class Run:
    """`theta`, `path` and `predict` are in the data's own units, also when x was scaled."""

    def __init__(self, walked: Trajectory, diagnosis: Diagnosis | None = None) -> None:
        self.walked, self.problem, self.method = walked, walked.problem, walked.method
        self.last = walked.last
        with np.errstate(all="ignore"):  # a diverging path ends just short of overflow
            self.diagnosis = diagnosis or diagnose(walked)
        self.status, self.kind = self.diagnosis.status, self.diagnosis.kind.value

    @classmethod
    def of_path(cls, problem: Problem, thetas: Array) -> Self:
        """A path from some other loop, judged only by where it went."""
        # Its method is unknown. Any decay, however slight, rules out the theory of a steady α.
        unknown = Method(iterations=len(thetas) - 1, decay=1e-300)
        path = Recording(problem, unknown, thetas)
        return cls(path, by_observation(path) if problem.region is None else None)

    def at(self, iterations: Indices, on: Problem | None = None) -> tuple[Array, Array]:
        """θ and J at these iterations. θ is in the data's units, or else scaled as `on` is."""
        thetas, costs = self.walked.at(iterations)
        if on is self.problem:
            return thetas, costs
        thetas = self.problem.to_data(thetas)
        return (on.from_data(thetas) if on else thetas), costs

    @cached_property
    def history(self) -> Array:
        """One row an iteration: θ, and then J."""
        return np.column_stack(self.at(np.arange(self.last + 1)))

    @cached_property
    def final(self) -> Array:
        """The last row of the history, without working out the rest."""
        return np.append(*self.at(np.array([self.last])))

    @property
    def path(self) -> Array:
        return self.history[:, :-1]

    @property
    def costs(self) -> Array:
        return self.history[:, -1]

    @property
    def theta(self) -> Array:
        return self.final[:-1]

    @property
    def scaled_theta(self) -> Array:
        """The last θ as it was descended."""
        return end_of(self.walked)[0]

    @property
    def limit(self) -> float | None:
        return limit_of(self.problem, self.method)

    @property
    def message(self) -> str:
        with np.errstate(all="ignore"):
            return sentence(self.walked, self.diagnosis)

    def predict(self, x: ArrayLike) -> Array:
        return self.problem.predict(self.scaled_theta, as_numbers(x, "x"))

    def __repr__(self) -> str:
        return f"<Run θ = ({', '.join(f'{each:.7g}' for each in self.theta)}). {self.message}>"


def has_closed_form(problem: Problem, method: Method) -> bool:
    return problem.bowl is not None and method.is_plain(problem.count)


def runs_at(problem: Problem, method: Method, alphas: Sequence[float]) -> Iterator[Run]:
    """The method's run for each α."""
    problem = problem.seen_by(method)
    if problem.bowl and has_closed_form(problem, method):
        return (Run(ClosedForm(problem, problem.bowl, method.but(alpha=a))) for a in alphas)
    return map(Run, record(problem, method, alphas))


def run_of(problem: Problem, method: Method) -> Run:
    return next(runs_at(problem, method, [method.alpha]))
