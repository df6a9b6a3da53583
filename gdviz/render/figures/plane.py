"""The slice of θ that the surface and the contours show."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from gdviz.core.arrays import Array
from gdviz.core.problem import Problem
from gdviz.core.words import show
from gdviz.render.figures.theme import Json


def theta_columns(problem: Problem) -> list[str]:
    """The columns of a track that hold θ as this problem is descended."""
    return [f"{'scaled' if problem.is_scaled else 'theta'}{j}" for j in range(problem.size)]


@dataclass(frozen=True, eq=False)
class Plane:
    """θ = origin + place · axes. With one free parameter it is a line, with one axis."""

    origin: Array
    axes: Array  # unit vectors at right angles, as rows
    chosen: tuple[int, ...] = ()  # the parameters, if the axes are simply those

    @classmethod
    def of_parameters(cls, chosen: tuple[int, ...], through: Array) -> Self:
        axes = np.eye(len(through))[list(chosen)]
        return cls(through * (1 - axes.sum(axis=0)), axes, chosen)

    @classmethod
    def of_path(cls, thetas: Array, through: Array, free: list[int]) -> Self:
        """The plane in which these θ lie furthest from the point that it goes through."""
        away = (thetas - through)[:, free]
        away /= abs(away).max() or 1
        axes = np.zeros((2, len(through)))
        axes[:, free] = np.linalg.eigh(away.T @ away)[1].T[:-3:-1]
        # The start lies low and to the left, so that the picture does not flip as α changes.
        return cls(through, axes * np.where(axes @ (thetas[0] - through) > 0, -1, 1)[:, None])

    @property
    def key(self) -> object:
        return self.origin.tolist(), self.axes.tolist()

    def place(self, theta: Array) -> Array:
        return (theta - self.origin) @ self.axes.T

    def theta(self, place: Array) -> Array:
        return self.origin + place @ self.axes

    def columns(self, problem: Problem) -> list[str | Json]:
        """How the player finds a place among a track's columns."""
        names = theta_columns(problem)
        if self.chosen:
            return [names[j] for j in self.chosen]
        return [{"names": names, "weights": a, "offset": -a @ self.origin} for a in self.axes]

    def titles(self, problem: Problem) -> list[str]:
        if not self.chosen:
            return ["Main direction", "Second direction"]
        return [problem.names[j] + (" (scaled x)" * problem.is_scaled) for j in self.chosen]

    def what_is_held(self, problem: Problem) -> str:
        others = [j for j in problem.free if j not in self.chosen]
        if not others:
            return ""
        best = "best" if problem.minimum else "penalised best"
        if not self.chosen:
            return f"A slice through the {best} fit, along the path"
        if len(others) > 2:
            return f"{len(others)} more parameters, held at their {best}"
        values = (f"{problem.names[j]} = {show(self.origin[j], 3)}" for j in others)
        return f"Held at the {best}: {'scaled ' * problem.is_scaled}{', '.join(values)}"
