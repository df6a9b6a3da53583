"""A typed model in x, a and b, such as a·sin(b·x). Its cost may have many minima."""

from functools import cached_property
from typing import Self

import numpy as np

from gdviz.core.arrays import Array
from gdviz.core.method import Method
from gdviz.core.parameters import BadValue
from gdviz.core.problem import Problem
from gdviz.problems.fit import ALL, Fit, Rows
from gdviz.problems.formulas import parse
from gdviz.problems.inputs import Inputs
from gdviz.problems.objective import Objective
from gdviz.problems.points import Points
from gdviz.problems.presets import MODELS, Box
from gdviz.problems.surveyed import Surveyed, box_around

PARAMETERS = ("a", "b")
SEARCHED_POINTS = 150


def spread(values: Array, shape: tuple[int, ...]) -> Array:
    """A formula that lacks x, or a parameter, gives fewer values."""
    return values if np.shape(values) == shape else np.broadcast_to(values, shape)


class Curve(Fit, Surveyed):
    def __init__(
        self,
        inputs: Inputs,
        objective: Objective,
        box: Box | None = None,
        fixed: float | None = None,
    ) -> None:
        super().__init__(inputs, objective, False, fixed)
        preset = MODELS.get(objective.model)
        try:
            self.expression = parse(
                preset.formula if preset else objective.model, ("x", *PARAMETERS)
            )
        except ValueError as error:
            raise BadValue("model", f"Model: {error}") from None
        if "a" not in self.expression.used:
            raise BadValue("model", "A model needs a parameter called a, as in a*sin(b*x)")
        self.names = objective.symbols(1 + ("b" in self.expression.used), PARAMETERS)
        for name in ("fix", "l1", "l2"):
            if getattr(objective, name) and self.size == 1:
                raise BadValue(name, f"{name} needs a model with two parameters, a and b")
        self.partials = [self.expression.derivative(name) for name in PARAMETERS[: self.size]]
        self.both_partials = self.partials[0].with_other(self.partials[-1])
        self.usual = preset.region if preset else None
        self.box = box or box_around(np.zeros(self.size), self.usual)
        self.operations = sum(each.operations for each in (self.expression, *self.partials))
        self.step_time = 15 + self.operations

    def evaluated(self, theta: Array, x: Array) -> Array:
        with np.errstate(all="ignore"):
            values = self.expression.value(x, theta[..., :1], theta[..., -1:])
        return spread(values, (*theta.shape[:-1], len(x)))

    def errors(self, theta: Array, rows: Rows = ALL) -> Array:
        return self.evaluated(theta, self.inputs.x[rows, 0]) - self.inputs.y[rows]

    def derivatives(self, theta: Array, x: Array) -> list[Array]:
        """∂h/∂θ at each x, for each parameter."""
        with np.errstate(all="ignore"):
            both = self.both_partials(x, theta[..., :1], theta[..., -1:])
        return [spread(each, (*theta.shape[:-1], len(x))) for each in both[: self.size]]

    def through_model(self, slopes: Array, theta: Array, rows: Rows) -> Array:
        sums = np.empty_like(theta)
        for index, derivative in enumerate(self.derivatives(theta, self.inputs.x[rows, 0])):
            sums[..., index] = np.vecdot(slopes, derivative)
        return sums

    def predict(self, theta: Array, x: Array) -> Array:
        rows, shape = self.as_rows(x)
        heights = self.evaluated(theta, rows[:, 0])
        return heights.reshape(theta.shape[:-1] + shape)[()]

    def seen_by(self, method: Method) -> Self:
        box = box_around(self.start_of(method), self.usual)
        return self.variant(box, method.theta0 if self.objective.fix else None)

    @cached_property
    def quick(self) -> Problem:
        """Only the search for minima starts on a sample. It finishes on all the points."""
        if self.count <= SEARCHED_POINTS:
            return self
        rows = np.random.RandomState(0).choice(self.count, SEARCHED_POINTS, replace=False)
        sample = Inputs(Points(self.inputs.x[rows], self.inputs.y[rows]))
        # A summed loss shrinks with the sample, so its penalties have to as well.
        share = SEARCHED_POINTS / self.count if self.loss.is_summed else 1
        lighter = self.objective.but(l1=share * self.objective.l1, l2=share * self.objective.l2)
        return Curve(sample, lighter, self.box, self.fixed)

    @property
    def run_time(self) -> float:
        return 0.1 + self.count * (0.01 + 0.004 * self.operations)

    @property
    def hypothesis(self) -> str:
        return f"h(x) = {self.expression.shown(dict(zip(PARAMETERS, self.names, strict=False)))}"
