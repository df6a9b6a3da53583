"""A linear model under a squared loss, with or without a ridge penalty."""

import math
from functools import cached_property

import numpy as np

from gdviz.core.arrays import Array, Indices
from gdviz.core.bowl import Bowl
from gdviz.core.parameters import BadValue
from gdviz.core.problem import Minimum
from gdviz.core.words import counted
from gdviz.problems.least_squares.summary import Reduced
from gdviz.problems.linear import LinearFit

SHAKY = 1e-10  # the independence of the features, below which rounding shows in the best fit


class LeastSquares(LinearFit):
    """With the bowl in place of the points, a step takes no longer for a million than for three."""

    def steepness(self, count: int) -> float:
        """J on so many points, as a multiple of half the mean squared error."""
        return float(self.loss.curvature(np.zeros(()))) * (count if self.loss.is_summed else 1)

    @cached_property
    def scaled_summary(self) -> tuple[Array, Array, Array]:
        """The features' means, their root, and the best weights, after any scaling."""
        summary, scaling = self.inputs.summary, self.scaling
        means, root, best = summary.means, summary.centred.root, summary.centred.best
        if not scaling:
            return means, root, best
        spread = scaling.spread
        return (means - scaling.shift) / spread, root / spread, best * spread

    @cached_property
    def bowl(self) -> Bowl:
        """The mean error depends on all of θ, and the errors' spread on the weights alone."""
        summary, steepness = self.inputs.summary, self.steepness(self.count)
        means, root, weights = self.scaled_summary
        target, leftover = summary.centred.target, summary.centred.leftover
        more = []  # a ridge penalty, or a fixed θ₀, adds rows to the least-squares problem
        if self.objective.l2:
            more.append(math.sqrt(self.objective.l2 / steepness) * np.eye(len(means), self.size))
        if self.fixed is not None:
            more.append(np.append(means, summary.mean_y - self.fixed))
        if more:
            rows = np.vstack([np.column_stack([root, target]), *more])
            reduced = Reduced.of(rows * math.sqrt(len(rows)))  # so that their mean is their sum
            root, target, weights = reduced.root, reduced.target, reduced.best
            leftover += reduced.leftover
        is_unique = len(root) == len(means)
        root = np.column_stack([np.zeros(len(root)), root])
        if self.fixed is None:
            root, target = np.vstack([np.append(1, means), root]), np.append(summary.mean_y, target)
            best = np.append(summary.mean_y - means @ weights, weights)
        elif len(root):
            best = np.append(self.fixed, weights)
        else:
            raise BadValue("fix", f"With {self.names[0]} fixed and all x at 0, nothing can move")
        size = math.sqrt(steepness)
        bowl = Bowl(size * root, size * target, steepness * leftover / 2, best, is_unique)
        if not is_unique:  # of the many best θ, the shortest
            shortest = -bowl.distances(np.zeros(self.size)) @ bowl.directions
            best[self.free] = shortest[self.free]
        return bowl

    def cost(self, theta: Array) -> Array:
        return self.bowl.min_cost + self.excess(theta)

    def excess(self, theta: Array) -> Array:
        return self.bowl.excess(theta)

    def gradient(self, theta: Array, rows: Indices | None = None) -> Array:
        if rows is None and self.fixed is None:
            return self.bowl.gradient(theta)
        if rows is None:  # the bowl has left θ₀ out, but a worked step shows its slope
            return self.variant(self.scale, None).bowl.gradient(theta)
        return super().gradient(theta, rows)

    @cached_property
    def held_out_root(self) -> Array:
        """The held-out points as a few rows that give the same sum of squared errors."""
        points, rows = self.inputs.points, self.inputs.held_out
        design = self.design_of(self.inputs.expand(points.x[rows]))
        return np.asarray(np.linalg.qr(np.column_stack([design, points.y[rows]]), "r"))

    def held_out_cost(self, theta: Array) -> Array:
        errors = theta @ self.held_out_root[:, :-1].T - self.held_out_root[:, -1]
        mean_square: Array = np.square(errors).sum(axis=-1) / len(self.inputs.held_out)
        return self.steepness(self.count) / 2 * mean_square

    @cached_property
    def minima(self) -> list[Minimum]:
        return [Minimum(self.bowl.best, self.bowl.min_cost)]

    @cached_property
    def floor(self) -> float:
        return self.bowl.min_cost

    @cached_property
    def height(self) -> float:
        summary = self.inputs.summary
        return self.steepness(self.count) * (summary.variance_y or summary.mean_y**2) / 2

    @property
    def run_time(self) -> float:
        return 0.1 + self.size * (0.03 + self.size / 2000)

    @property
    def why_many_minima(self) -> str:
        return f"to one of many best fits: {self.why_not_unique}"

    @property
    def why_not_unique(self) -> str:
        if not self.can_scale:
            return "all x are the same, so there is no single minimum"
        if self.count < self.size:
            return f"there are {self.size} parameters for {counted(self.count, 'point')}"
        root = self.inputs.summary.centred.root
        directions = root / np.where(root.any(axis=0), np.linalg.norm(root, axis=0), 1)
        ranks = (np.linalg.matrix_rank(directions[:, :n], 1e-11) for n in range(1, self.size))
        repeat = next((n for n, rank in enumerate(ranks, 1) if rank < n), self.size - 1)
        return f"{self.feature_names[repeat]} adds nothing to the terms before it"

    @property
    def is_shaky(self) -> bool:
        """Whether rounding, and not the data, is what makes the features alike."""
        centred, inputs = self.inputs.summary.centred, self.inputs
        has_lost_some = len(centred.root) < self.size - 1 and inputs.points.width == 1
        if has_lost_some and len(centred.root) < len(np.unique(inputs.x)) - 1:
            return True
        return centred.independence < SHAKY

    @property
    def remarks(self) -> list[str]:
        if self.is_shaky:
            return [
                "These features are so alike that rounding hides their differences, so the best "
                "fit is not exact. Subtract a round number from x, or lower the degree."
            ]
        if self.size > 2 and not self.bowl.is_unique:
            return [f"Many θ fit equally well: {self.why_not_unique}."]
        return super().remarks
