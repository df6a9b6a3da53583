"""What else a student may have been descending: another cost, model or scaling."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from gdviz.core.method import Method
from gdviz.core.parameters import BadValue
from gdviz.core.problem import Problem
from gdviz.problems.choice import problem_for
from gdviz.problems.fit import Fit
from gdviz.problems.linear import LinearFit
from gdviz.problems.losses import LOSSES
from gdviz.problems.losses.squared import HalfMeanSquare
from gdviz.problems.objective import LINE, LOGISTIC, LossConstants

SQUARED = {name: loss for name, loss in LOSSES.items() if issubclass(loss, HalfMeanSquare)}


@dataclass(frozen=True)
class Reading:
    problem: Problem
    changes: dict[str, Any] = field(default_factory=dict)  # to the settings, that lead to it

    @property
    def loss(self) -> str | None:
        fit = self.problem
        return fit.objective.loss if isinstance(fit, Fit) and not fit.labels else None

    @property
    def multiples(self) -> dict[str | None, float]:
        """The losses whose gradient is this one's times a number, itself first."""
        if self.loss not in SQUARED or is_penalised(self.problem):
            return {self.loss: 1.0}
        count = self.problem.count
        sizes = {name: s.factor * (count if s.is_summed else 1) for name, s in SQUARED.items()}
        return {name: sizes[name] / sizes[self.loss] for name in (self.loss, *sizes)}

    def but(self, **changes: Any) -> "Reading":
        """With other settings of the objective, or another `scale`."""
        fit = self.problem
        assert isinstance(fit, Fit)
        of_objective = {name: value for name, value in changes.items() if name != "scale"}
        problem = problem_for(fit.objective.but(**of_objective), fit.inputs.points)
        method = Method(scale=changes.get("scale", fit.scale), theta0=fit.fixed or 0.0)
        return Reading(problem.seen_by(method), self.changes | changes)

    def under(self, loss: str | None) -> "Reading":
        if loss == self.loss or loss is None:
            return self
        if isinstance(self.problem, LinearFit) and {loss, self.loss} <= SQUARED.keys():
            return Reading(self.problem.with_objective(loss=loss), self.changes | {"loss": loss})
        return self.but(loss=loss, **self.constants_undone())

    def constants_undone(self) -> dict[str, Any]:
        """One loss's constants, such as Huber's δ, are refused beside another loss."""
        assert isinstance(self.problem, Fit)
        usual = vars(LossConstants())
        objective = self.problem.objective
        return {name: value for name, value in usual.items() if getattr(objective, name) != value}

    def other_losses(self) -> Iterator["Reading"]:
        """Those that `multiples` does not cover. All but the squared ones need every point."""
        if not isinstance(self.problem, Fit) or self.loss is None:
            return
        is_sample = self.problem.inputs.points.is_sample
        for loss in LOSSES:
            if loss not in self.multiples and (loss in SQUARED or not is_sample):
                yield self.under(loss)

    def as_logistic(self) -> Iterator["Reading"]:
        fit = self.problem
        if isinstance(fit, Fit) and fit.objective.model == LINE and not fit.inputs.points.is_sample:
            with suppress(BadValue):  # y is not two labels.
                yield self.but(model=LOGISTIC, loss="half-mse", **self.constants_undone())

    def other_scalings(self) -> Iterator["Reading"]:
        if isinstance(self.problem, Fit) and self.problem.can_scale:
            scales = (scale for scale in (False, True, "minmax") if scale != self.problem.scale)
            yield from (self.but(scale=scale) for scale in scales)


def is_penalised(problem: Problem) -> bool:
    return isinstance(problem, Fit) and problem.objective.is_penalised
