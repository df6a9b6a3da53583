"""How a step's gradient is worked out by hand: its formulas, and a table of the points."""

from dataclasses import dataclass, field

import numpy as np

from gdviz.core.arrays import Array
from gdviz.core.words import show
from gdviz.mistakes.step import Step
from gdviz.mistakes.telling import SCALINGS
from gdviz.problems.curve import PARAMETERS, Curve
from gdviz.problems.fit import Fit
from gdviz.problems.formulas import parse
from gdviz.problems.function import VARIABLES, Function
from gdviz.problems.linear import LinearFit
from gdviz.problems.losses.squared import HalfMeanSquare

MAX_ROWS = 12
MAX_FEATURES = 3  # in the table; more would not fit beside the figures


@dataclass
class Working:
    gradients: list[str]  # A formula for each parameter.
    notes: list[str]  # What the question states.
    count: int = 0  # The points that the step uses.
    hints: list[str] = field(default_factory=list)  # What only the answer states.
    given: dict[str, Array] = field(default_factory=dict)  # Columns of the table, by title.
    found: dict[str, Array] = field(default_factory=dict)


def working_of(step: Step) -> Working:
    problem = step.problem
    if isinstance(problem, Fit):
        return of_fit(step, problem)
    assert isinstance(problem, Function)
    names = dict(zip(VARIABLES, problem.names, strict=False))
    return Working([partial.shown(names) for partial in problem.partials], [problem.formula])


def of_fit(step: Step, fit: Fit) -> Working:
    count = fit.count if step.rows is None else len(step.rows)
    working = Working([], [fit.hypothesis, fit.formula], count, ["error = h(x) − y"])
    slope, factor = "error", 1
    if isinstance(fit.loss, HalfMeanSquare):
        factor = fit.loss.factor
    elif not fit.labels:  # the log loss's slope is the error too
        slope, constants = "loss′", {name: show(value) for name, value in vars(fit.loss).items()}
        formula = parse(fit.loss.slope_code, ("e", *constants)).shown({"e": "error", **constants})
        working.hints.append(f"loss′ = {formula}")
    total = f"({factor}/m) Σ" if not fit.loss.is_summed else "Σ" if factor == 1 else f"{factor} Σ"

    # ∂h/∂θ for each parameter, where 1 is left unsaid.
    terms = fit.terms if isinstance(fit, LinearFit) else [f"∂h/∂{name}" for name in fit.names]
    products = [f"{slope}·{term}" if term else slope for term in terms]
    for j, (name, product) in enumerate(zip(fit.names, products, strict=True)):
        l1, l2 = (fit.objective.l1, fit.objective.l2) if j else (0, 0)
        penalty = (f" + {show(l2)}·{name}" * bool(l2)) + (f" + {show(l1)}·sign({name})" * bool(l1))
        working.gradients.append(f"{total} {product}{penalty}")
    if isinstance(fit, Curve):
        names = dict(zip(PARAMETERS, fit.names, strict=False))
        working.hints += [
            f"{term} = {partial.shown(names)}"
            for term, partial in zip(terms, fit.partials, strict=True)
        ]
    if fit.labels and fit.labels != (0, 1):
        working.notes.append(f"y = 1 stands for {show(fit.labels[1])}, and 0 for the other label.")
    if fit.is_scaled:
        working.notes.append(f"In scaled units: each feature x is taken as {SCALINGS[fit.scale]}.")
    if count <= MAX_ROWS and fit.size - 1 <= MAX_FEATURES:
        fill_table(working, step, fit, slope, products)
    return working


def fill_table(working: Working, step: Step, fit: Fit, slope: str, products: list[str]) -> None:
    rows = slice(None) if step.rows is None else step.rows
    x, y = fit.inputs.x[rows], fit.inputs.y[rows]
    if isinstance(fit, LinearFit):
        factors = list(fit.design_of(fit.inputs.expand(x)).T)
        working.given = dict(zip(fit.terms[1:], factors[1:], strict=True))
    else:
        assert isinstance(fit, Curve)
        factors = fit.derivatives(step.theta, x[:, 0])
        working.given = {"x": x[:, 0]}
    if fit.labels:
        y = np.where(y == fit.labels[1], 1.0, 0.0)
    h = fit.predict(step.theta, x)
    slopes = h - y if slope == "error" else fit.loss.slope(h - y)
    working.given["y"] = y
    working.found = {"h": h, "error": h - y, slope: slopes}
    if fit.size <= 2:
        working.found |= {products[j]: slopes * factors[j] for j in fit.free}
