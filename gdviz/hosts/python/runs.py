"""`descend` and `minimize`, and what a run can be turned into. Plotly is imported on demand."""

import inspect
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from gdviz.core import run as core
from gdviz.core.arrays import as_numbers, as_theta
from gdviz.core.method import Method, Scale, optimizer_for, starting_at
from gdviz.core.problem import Problem, Remedy
from gdviz.core.remedies import advice_for
from gdviz.data.dataset import NO_DATA, Dataset
from gdviz.hosts.python.arguments import dataset_from, pop_settings, refuse_settings
from gdviz.problems.choice import check_method, new_problem
from gdviz.problems.linear import LinearFit
from gdviz.problems.objective import Objective
from gdviz.problems.presets import FUNCTIONS
from gdviz.state.limits import check_work

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

    from gdviz.hosts.python.notebook import Comparison
    from gdviz.state.experiment import Experiment


class Run(core.Run):
    """A run that can also show itself. In a notebook it displays as the player."""

    def __init__(self, run: core.Run, dataset: Dataset, objective: Objective) -> None:
        super().__init__(run.walked, run.diagnosis)
        self.dataset, self.objective = dataset, objective

    @property
    def remedies(self) -> list[Remedy]:
        """Changes that were tried, and make it converge."""
        return list(advice_for(self).remedies)

    @property
    def remarks(self) -> list[str]:
        return self.problem.remarks

    def table(self) -> "DataFrame":
        """The history, with a column for each parameter, named after its input if it has one."""
        import pandas as pd

        problem = self.problem
        names = problem.feature_names if isinstance(problem, LinearFit) else problem.names
        return pd.DataFrame(self.history, columns=[*names, "cost"]).rename_axis("iteration")

    def figures(self, theme: str = "light") -> "dict[str, Figure]":
        """The figures that apply, of `fit`, `surface`, `contour` and `cost`."""
        from gdviz.hosts.python.figures import still_figures

        return still_figures(self.experiment(), theme)

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write the player as one HTML file that needs no server."""
        self._player().export(path)

    def _repr_html_(self) -> str:
        return self._player()._repr_html_()

    def _player(self) -> "Comparison":
        from gdviz.hosts.python.notebook import Comparison

        return Comparison(self.experiment())

    def experiment(self) -> "Experiment":
        from gdviz.state.experiment import Experiment
        from gdviz.state.settings import OWN, settings_from

        data = {} if self.objective.function else {"data": OWN}
        settings = settings_from(vars(self.method) | vars(self.objective) | data)
        return Experiment(settings, self.dataset, self.problem)


def descend(
    x: ArrayLike,
    y: ArrayLike,
    alpha: float = Method.alpha,
    iterations: int = Method.iterations,
    start: ArrayLike | None = None,
    scale: Scale = False,
    optimizer: str | None = None,
    batch_size: int | None = None,
    seed: int = Method.seed,
    **more: Any,
) -> Run:
    """Fit a model to the points by gradient descent: by default, h(x) = θ₀ + θ₁x from θ = 0.

    x is one column or several. `more` takes the other settings of the run and of the problem,
    such as decay, momentum, loss, l2, model and degree.

    >>> run = descend([1, 2, 3], [3, 5, 7], alpha=0.1, iterations=1)
    >>> run.theta.round(5), run.status
    (array([0.5    , 1.13333]), 'unfinished')
    """
    refuse_settings("descend", more.keys() & {"function"})
    objective = pop_settings(Objective, more)
    dataset = dataset_from(x, y, objective)
    more |= {"alpha": alpha, "iterations": iterations, "scale": scale, "optimizer": optimizer}
    more |= {"batch_size": batch_size, "seed": seed}
    problem = new_problem(objective, dataset)
    return Run(run_with("descend", problem, objective, start, more), dataset, objective)


def minimize(
    function: str | Callable[..., float],
    start: ArrayLike | None = None,
    alpha: float | None = None,
    iterations: int | None = None,
    **more: Any,
) -> Run:
    """Descend on a function of x, or of x and y: a formula, a preset's name or a Python function.

    >>> minimize("x^2 + 2*y^2", start=(-5, -2), alpha=0.1, iterations=20).theta.round(6)
    array([-5.7646e-02, -7.3000e-05])
    """
    objective = pop_settings(Objective, more)
    if isinstance(function, str):
        objective = objective.but(function=function)
        problem = new_problem(objective, None)
    else:
        objective = objective.but(function="f")
        problem = python_function(function, start, objective)
    usual = FUNCTIONS[function].defaults if function in FUNCTIONS else {}
    if start is None and usual:
        start = usual["theta0"], usual["theta1"]
    for name, value in (("alpha", alpha), ("iterations", iterations)):
        more[name] = usual.get(name, getattr(Method, name)) if value is None else value
    return Run(run_with("minimize", problem, objective, start, more), NO_DATA, objective)


def python_function(
    function: Callable[..., float], start: ArrayLike | None, objective: Objective
) -> Problem:
    """It may take the variables one by one, or as one array."""
    from gdviz.problems.function import Function
    from gdviz.problems.python_function import PythonFunction

    if not callable(function):
        raise ValueError(f"minimize takes a formula or a function, not {type(function).__name__}")
    size = 0 if start is None else as_numbers(start, "start").size
    if size not in (1, 2):
        raise ValueError("A Python function needs a start of one or two numbers")
    try:
        inspect.signature(function).bind(0, 0)
        takes_two = True
    except (TypeError, ValueError):
        takes_two = False

    def of_both(x: float, y: float) -> float:
        if size == 1:
            return function(x)
        return function(x, y) if takes_two else function(np.array([x, y]))

    return Function(PythonFunction(of_both, "f"), size, objective)


def run_with(
    caller: str,
    problem: Problem,
    objective: Objective,
    start: ArrayLike | None,
    given: dict[str, Any],
) -> core.Run:
    refuse_settings(caller, given.keys() & {"theta0", "theta1", "theta2"})
    given = {name: value for name, value in given.items() if value is not None}
    given["optimizer"] = optimizer_for(given.get("optimizer"), given)
    if start is not None:
        given |= starting_at(as_theta(start, problem.size, "start").tolist())
    method = pop_settings(Method, given)
    refuse_settings(caller, given)
    check_method(objective, problem, method)
    check_work(problem, method)
    return core.run_of(problem, method)
