"""A review in words."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Array
from gdviz.core.method import Method
from gdviz.core.optimizers import OPTIMIZERS
from gdviz.core.problem import Problem
from gdviz.core.words import counted, show
from gdviz.mistakes.search import PLAIN, Finding
from gdviz.mistakes.slips import ALIASED, Slip
from gdviz.problems.fit import Fit

SCALINGS = {False: "x as it is", True: "(x − mean)/sd", "minmax": "(x − min)/(max − min)"}


@dataclass(frozen=True)
class Departure:
    iteration: int
    numbers: tuple[int, float, float] | None = None  # A parameter, its value, and the right one.


def paragraphs(
    found: Finding,
    problem: Problem,
    departure: Departure | None,
    alpha: float | None,
    thetas: Array,
) -> list[str]:
    """`alpha` is the one that the student gave."""
    if departure is None:
        opening = [all_right(found, problem, thetas)]
    else:
        opening = [first_difference(found, problem, departure, thetas)]
        opening += cause(found, alpha, thetas)
    notes = " ".join(how_it_was_read(found, problem, alpha))
    return [*opening, notes] if notes else opening


def all_right(found: Finding, problem: Problem, thetas: Array) -> str:
    if (thetas == thetas[0]).all():
        return (
            "All the rows are the same θ, and a right step would not move it. That is right if "
            f"the loop started there. If it did not, the history holds one array. {ALIASED.where}"
        )
    assert isinstance(found.rule, Method)
    rule = OPTIMIZERS[found.rule.optimizer]
    name = "gradient descent" if found.rule is PLAIN else rule.label
    if "momentum" in rule.constants:
        name += f" (μ = {show(found.rule.momentum)})"
    if found.alpha is None:
        return f"No step differs from {name}, but the path has too few digits to show much."
    steps = len(found.trial.thetas) - 1
    checked = "The step is" if steps == 1 else f"All {counted(steps, 'step')} are"
    return f"{checked} right: {name} with α = {show(found.alpha, 6)} on {problem.formula}."


def first_difference(found: Finding, problem: Problem, departure: Departure, thetas: Array) -> str:
    is_slip = isinstance(found.rule, Slip)
    how = "goes wrong" if is_slip else "departs from plain gradient descent"
    opening = f"The path first {how} at iteration {departure.iteration:,}"
    if departure.numbers is None:
        is_lost = not np.isfinite(thetas[min(departure.iteration, len(thetas) - 1)]).all()
        return opening + (", where θ is NaN or infinite." if is_lost else ".")
    parameter, yours, right = departure.numbers
    digits = next((n for n in range(4, 17) if show(yours, n) != show(right, n)), 17)
    return (
        f"{opening}: your {problem.names[parameter]} is {show(yours, digits)}, "
        f"where a right step gives {show(right, digits)}."
    )


def cause(found: Finding, alpha: float | None, thetas: Array) -> list[str]:
    names = found.trial.reading.problem.names
    if isinstance(found.rule, Slip):
        return [found.rule.told(names), found.rule.where]
    if found.rule and alpha:
        if found.alpha is None:
            return [f"Its steps are far shorter than α = {show(alpha)} gives."]
        is_forgotten = np.isclose(found.alpha, [*found.trial.reading.multiples.values()]).any()
        return [
            f"Every step points the right way, but is {show(found.alpha / alpha)} times as long "
            f"as α = {show(alpha)} gives.",
            "Look at the update: α seems to be missing from it."
            if is_forgotten
            else "Look at the α that the loop really uses, and at what the sums are divided by.",
        ]
    advice = (
        "Mini-batches, shuffling, a changing α, other data, or a history that skips iterations "
        "would all look like this."
    )
    is_still = (found.trial.thetas == thetas[0]).all(axis=0)
    is_still[0] &= found.trial.reading.problem.fixed is None
    if is_still.any() and not is_still.all():
        name = names[int(np.argmax(is_still))]
        advice = f"{name} never changes: look at its update, and save a copy of it each time."
    return ["None of the usual slips explains it, so it may or may not be a mistake.", advice]


def how_it_was_read(found: Finding, problem: Problem, alpha: float | None) -> list[str]:
    trial, names = found.trial, problem.names
    changes, notes = trial.reading.changes, []
    if trial.is_intercept_last:
        notes.append(f"The last column was read as {names[0]}.")
    if trial.lacks_start:
        notes.append("The first row is one step from a start of zeros, so that start was added.")
    if "model" in changes:
        notes.append("The steps are those of logistic regression.")
    if isinstance(problem, Fit) and (problem.scale or "scale" in changes):
        notes.append(f"The path was read as descending on {SCALINGS[problem.scale]}.")
    if found.loss != trial.reading.loss or ("loss" in changes and found.loss):
        formula = "" if isinstance(found.rule, Method) else f", with {problem.formula}"
        notes.append(f"The loop’s cost is loss={found.loss}{formula}.")
    if isinstance(found.rule, Slip) and found.has_other_alpha and found.alpha:
        notes.append(f"Its steps also have the length of α = {show(found.alpha, 6)}.")
    multiples = trial.reading.multiples
    if alpha is None and found.alpha and (len(multiples) == 1 or found.rule is not PLAIN):
        notes.append(f"α = {show(found.alpha, 6)} was worked out from the steps.")
    elif alpha is None and found.alpha:
        other = "mse" if found.loss != "mse" else "half-mse"
        notes.append(
            f"α = {show(found.alpha, 6)} was worked out from the steps, which are also those of "
            f"α = {show(found.alpha / multiples[other], 6)} with loss={other}. "
            "Give α to tell the costs apart."
        )
    return notes
