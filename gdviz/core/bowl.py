"""A quadratic cost, J = J_min + ½|Aθ − b|², and what follows from its shape."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gdviz.core.arrays import Array

ROUNDING = 4 * np.finfo(float).eps


@dataclass(frozen=True, eq=False)
class Bowl:
    """The Hessian is AᵀA. Working with A keeps twice as many digits when x is badly scaled."""

    root: Array  # A, with one row for each direction in which J curves
    target: Array  # b
    min_cost: float
    best: Array
    is_unique: bool  # false in a trough, whose whole floor is as low as `best`

    def excess(self, theta: Array) -> Array:
        """J − J_min."""
        gap = theta @ self.root.T - self.target
        excess: Array = (gap * gap) @ np.full(len(self.target), 0.5)
        return excess

    def gradient(self, theta: Array) -> Array:
        return (theta @ self.root.T - self.target) @ self.root

    @cached_property
    def svd(self) -> tuple[Array, Array, Array]:
        """A's singular value decomposition: U, the singular values, and Vᵀ."""
        # With the largest columns first, small singular values keep their digits.
        order = np.argsort(-np.abs(self.root).sum(axis=0), kind="stable")
        turn, triangle = np.linalg.qr(self.root[:, order])
        left, sizes, right = np.linalg.svd(triangle, full_matrices=False)
        return turn @ left, np.maximum(sizes, 1e-150), right[:, np.argsort(order)]

    @cached_property
    def curvatures(self) -> Array:
        """The Hessian's eigenvalues λ, from across the valley to along it."""
        curvatures = self.svd[1] ** 2
        # Squaring a singular value rounds it, and would turn a limit of α of 0.4 into 0.3999….
        curvatures[0] = np.linalg.eigvalsh(self.root @ self.root.T)[-1]
        return curvatures

    @property
    def directions(self) -> Array:
        """The bowl's axes: a unit vector for each curvature, as rows."""
        return self.svd[2]

    def distances(self, theta: Array) -> Array:
        """How far θ is from the minimum along each axis."""
        left, sizes, _ = self.svd
        along = (self.root @ theta - self.target) @ left
        # A distance within rounding counts as 0, or a start at the minimum could diverge.
        noise = ROUNDING * (abs(self.root) @ abs(theta) + abs(self.target)) @ abs(left)
        return np.where(abs(along) > noise, along / sizes, 0.0)

    @cached_property
    def steepest(self) -> float:
        return float(self.curvatures[0])

    @property
    def alpha_limit(self) -> float:
        return 2 / self.steepest

    @property
    def fastest_alpha(self) -> float:
        """The α at which batch descent's slowest direction shrinks fastest."""
        return 2 / (self.steepest + float(self.curvatures[-1]))

    @property
    def condition(self) -> float:
        return self.steepest / float(self.curvatures[-1]) if self.is_unique else math.inf
