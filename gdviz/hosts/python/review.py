"""`review`: a student's own loop, held against the right one."""

import os
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from gdviz.core.method import Method, Scale
from gdviz.core.run import run_of
from gdviz.data.dataset import Dataset
from gdviz.hosts.python.arguments import dataset_from, pop_settings, refuse_settings
from gdviz.hosts.python.runs import Run
from gdviz.mistakes import review as mistakes
from gdviz.mistakes.histories import History, as_plain, history_of
from gdviz.problems.choice import check_method, new_problem
from gdviz.problems.objective import Objective

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from gdviz.state.experiment import Experiment


class BesideTheLoop(Run):
    """The right run, whose figures also show the loop's path."""

    reviewed: mistakes.Review

    def experiment(self) -> "Experiment":
        return replace(super().experiment(), own_loop=self.reviewed)


class Review(mistakes.Review):
    """In a notebook it displays as its message, above the player with both paths."""

    def __init__(
        self,
        dataset: Dataset,
        objective: Objective,
        method: Method,
        history: History,
        alpha: float | None,
    ) -> None:
        problem = new_problem(objective, dataset)
        check_method(objective, problem, method)
        super().__init__(problem, method, history, alpha)
        self.dataset, self.objective, self.method = dataset, objective, method

    @cached_property
    def right(self) -> Run:
        """The run that the loop should have made."""
        changes = dict(self.settings)
        of_objective = {name: changes.pop(name) for name in changes.keys() & vars(self.objective)}
        run = run_of(self.reading.problem, self.method.but(**changes))
        right = BesideTheLoop(run, self.dataset, self.objective.but(**of_objective))
        right.reviewed = self
        return right

    def figures(self, theme: str = "light") -> "dict[str, Figure]":
        """The figures of `Run.figures`, each with both paths."""
        return self.right.figures(theme)

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write the player, with both paths, as one HTML file that needs no server."""
        self.right.export(path)

    def _repr_html_(self) -> str:
        from html import escape

        told = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in self.paragraphs)
        return told + self.right._repr_html_()


def review(
    x: ArrayLike,
    y: ArrayLike,
    path: Any,
    alpha: float | None = None,
    scale: Scale = False,
    **more: Any,
) -> Review:
    """Find where a loop first went wrong, and why. `path` has one row of θ an iteration.

    `more` takes the settings of the problem, such as model, l2, degree, fix and names.

    >>> found = review([1, 2, 3], [3, 5, 7], [(0, 0), (0.5, 0.5), (0.85, 0.85)], alpha=0.1)
    >>> found.mistake, found.first_wrong
    ('no-x', 1)
    """
    refuse_settings("review", more.keys() & {"function"})
    objective = pop_settings(Objective, more)
    refuse_settings("review", more)
    history = history_of(path)
    dataset = without_ones(dataset_from(as_plain(x), as_plain(y), objective), history)
    # Copies, so that the review stays true if the caller's arrays change.
    dataset = replace(dataset, x=dataset.x.copy(order="F"), y=dataset.y.copy())
    return Review(dataset, objective, Method(scale=scale), history, as_plain(alpha))


def without_ones(dataset: Dataset, history: History) -> Dataset:
    """Many courses give x a column of ones for the intercept, which gdviz adds by itself."""
    is_kept = (dataset.x != 1).any(axis=0)
    if (~is_kept).sum() != 1 or dataset.width == 1:
        return dataset
    try:
        history.thetas(dataset.width)
    except ValueError:  # The loop has an intercept as well.
        return dataset
    names = tuple(np.compress(is_kept, dataset.x_names).tolist())
    return replace(dataset, x=dataset.x[:, is_kept], x_names=names, x_dates=())
