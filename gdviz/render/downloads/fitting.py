"""The scripts that fit a model to data."""

from abc import abstractmethod
from collections import Counter

import numpy as np

from gdviz.core.run import Run
from gdviz.core.words import exact
from gdviz.problems.curve import PARAMETERS, Curve
from gdviz.problems.fit import Fit
from gdviz.render.downloads.languages import Language, identifiers
from gdviz.render.downloads.script import Lines, Script
from gdviz.render.downloads.sheets import is_read_by_scripts


class FitScript(Script):
    def __init__(self, language: Language, run: Run, fit: Fit) -> None:
        width = fit.inputs.points.width
        self.inputs = ["x"] if width == 1 else [f"x{index + 1}" for index in range(width)]
        self.taken = {*self.inputs, *vars(fit.loss), "x", "y", "X", "dh"}
        super().__init__(language, run, self.taken)
        self.fit = fit
        self.constants = {name: name for name in vars(fit.loss)}
        # With the plain squared error, and with the log loss, the slope is the error itself.
        self.slope = "err" if fit.labels or fit.loss.slope_code == "e" else "slope"
        self.add_up = (language.total if fit.loss.is_summed else language.mean).format

    @abstractmethod
    def model(self) -> str:
        """h(x), or for logistic regression, what goes into the sigmoid."""

    @abstractmethod
    def loss_gradient(self, index: int) -> tuple[list[str], str]:
        """For one of `variables`: the lines to run first, and then its value."""

    def preparation(self) -> list[Lines]:
        return [self.data()]

    def data(self) -> Lines:
        language, points, names = self.language, self.fit.inputs.points, [*self.inputs, "y"]
        if is_read_by_scripts(points):
            yield self.note("Download the data as data.csv and put it beside this file.")
            yield self.let("data", language.load)
            for place, name in enumerate(names, start=language.first_index):
                yield self.let(name, language.column.format(place))
        else:
            for name, column in zip(names, [*points.x.T, points.y], strict=True):
                yield self.let(name, self.vector(column.tolist()))
        if self.fit.labels and self.fit.labels != (0, 1):
            yield self.let("y", language.equals.format("y", exact(self.fit.labels[1])))
        if len(held_out := self.fit.inputs.held_out):
            yield self.let("held_out", self.vector((held_out + language.first_index).tolist()))
            yield from (self.let(name, language.without.format(name)) for name in names)

    def starting(self) -> Lines:
        objective = self.fit.objective
        penalties = {"l1": objective.l1, "l2": objective.l2}
        for name, value in (vars(self.fit.loss) | penalties).items():
            if value or name not in penalties:
                yield self.let(name, exact(value))
        yield from self.starting_theta()

    def starting_theta(self) -> Lines:
        return super().starting()

    def errors(self) -> Lines:
        if self.fit.labels:
            yield self.let("score", self.model())
            yield self.let("err", self.code("1/(1 + exp(-s)) - y", s="score", y="y"))
        else:
            yield self.let("err", f"{self.model()} - y")

    def gradients(self, moving: list[str]) -> Lines:
        yield from self.errors()
        if self.slope != "err":
            yield self.let("slope", self.code(self.fit.loss.slope_code, e="err", **self.constants))
        for name in moving:
            index = self.variables.index(name)
            lines, value = self.loss_gradient(index)
            if index and self.fit.objective.l2:
                value += f" + l2 * {name}"
            if index and self.fit.objective.l1:
                value += f" + l1 * {self.code('sign(w)', w=name)}"
            yield from (*lines, self.let(f"grad_{name}", value))

    def ending(self) -> Lines:
        if self.fit.labels:
            yield self.let("score", self.model())
            yield self.note("The log loss, in a form that cannot overflow.")
            each = self.code("(s + |s|)/2 - y*s + log(1 + exp(-|s|))", s="score", y="y")
        else:
            yield from self.errors()
            each = self.code(self.fit.loss.value_code, e="err", **self.constants)
        cost, weights, total = self.add_up(each), self.variables[-1], self.language.total.format
        if self.fit.objective.l2:
            cost += f" + l2 / 2 * {total(self.code('w^2', w=weights))}"
        if self.fit.objective.l1:
            cost += f" + l1 * {total(self.code('|w|', w=weights))}"
        yield self.let("cost", cost)


class CurveScript(FitScript):
    def __init__(self, language: Language, run: Run, curve: Curve) -> None:
        super().__init__(language, run, curve)
        self.curve, self.names = curve, dict(zip(PARAMETERS, self.symbols, strict=False))

    def model(self) -> str:
        return self.curve.expression.code(self.language.formulas, self.names)

    def loss_gradient(self, index: int) -> tuple[list[str], str]:
        partial = self.curve.partials[index]
        lines = [self.let("dh", partial.code(self.language.formulas, self.names))]
        if partial.may_meet_infinity and "x" in partial.used:
            why = self.note("0 times infinity, as at x = 0")
            lines.append(f"{self.language.clear_nan.format('dh')}  {why}")
        return lines, self.add_up(self.code("s*d", s=self.slope, d="dh"))


class LineScript(FitScript):
    features = "x"

    def preparation(self) -> list[Lines]:
        return [self.data(), self.scaling()]

    def scaling(self) -> Lines:
        if not self.fit.scale:
            return
        language, x = self.language, self.features
        if self.fit.scale == "minmax":
            yield self.let("shift", language.lows.format(x))
            yield self.let("spread", f"{language.highs.format(x)} - shift")
        else:
            yield self.let("shift", language.means.format(x))
            yield self.let("spread", language.spreads.format(x), "the sd that divides by m")
        for index in np.flatnonzero(self.fit.inputs.summary.spreads == 0):
            constant = language.item.format("spread", index + language.first_index)
            yield self.let(constant, "1", "this feature is constant")
        yield self.let(x, language.rescaled.format(x))

    def model(self) -> str:
        return "{} + {} * x".format(*self.variables)

    def loss_gradient(self, index: int) -> tuple[list[str], str]:
        return [], self.add_up(self.code("s*x", s=self.slope, x="x") if index else self.slope)

    def ending(self) -> Lines:
        yield from super().ending()
        if self.fit.scale:
            first, weights = self.variables
            shifted = self.language.total.format(self.code("w*s", w=weights, s="shift"))
            yield self.let(weights, self.code("w/s", w=weights, s="spread"), "in the data's units")
            yield self.let(first, f"{first} - {shifted}")


class MatrixScript(LineScript):
    """Several features are the columns of X, and their weights one vector."""

    features = "X"

    def __init__(self, language: Language, run: Run, fit: Fit) -> None:
        super().__init__(language, run, fit)
        first, stem = self.symbols[0], self.symbols[1].rstrip("0123456789_")
        self.variables = identifiers([first, stem if stem != first else "weights"], self.taken)

    def scaling(self) -> Lines:
        def product(term: tuple[int, ...]) -> str:
            powers = [
                self.code(f"x^{power}" if power > 1 else "x", x=self.inputs[index])
                for index, power in Counter(term).items()
            ]
            return self.language.each_times.join(powers)

        columns = self.listed(map(product, self.fit.inputs.terms))
        yield self.let("X", self.language.side_by_side.format(columns))
        yield from super().scaling()

    def starting_theta(self) -> Lines:
        yield self.let(self.variables[0], exact(self.start[0]))
        yield self.let(self.variables[1], self.vector(self.start[1:]))

    def model(self) -> str:
        return f"{self.variables[0]} + {self.language.times.format('X', self.variables[1])}"

    def loss_gradient(self, index: int) -> tuple[list[str], str]:
        if not index:
            return super().loss_gradient(index)
        total = self.language.transposed_times.format("X", self.slope)
        count = self.language.count.format("y")
        return [], total if self.fit.loss.is_summed else f"{total} / {count}"

    def results(self) -> list[str]:
        first, weights = self.variables
        places = range(self.language.first_index, self.language.first_index + self.fit.size - 1)
        return [first, *(self.language.item.format(weights, place) for place in places)]
