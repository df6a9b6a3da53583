"""All that least squares needs to know of the points, from one pass over them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from gdviz.core.arrays import Array

ALIKE = 1e-12  # features that differ by less than this part of their size count as one


@dataclass(frozen=True, eq=False)
class Reduced:
    """The mean of (columns·w − y)², rewritten with few rows as |root·w − target|² + leftover."""

    root: Array  # a row for each independent column
    target: Array
    best: Array  # a w that leaves only the leftover
    leftover: float
    independence: float = 1.0  # near 0 where some columns nearly repeat others
    moments: tuple[float, float] = (0, 0)  # for one column x: the means of x² and of xy

    @classmethod
    def of(cls, table: Array) -> Self:
        """`table` has the columns and then y, and may be overwritten."""
        if table.shape[1] == 2:
            return cls.of_one_column(table[:, 0], table[:, 1])
        triangle = np.linalg.qr(table, "r") / np.sqrt(len(table))
        columns, y = triangle[:, :-1], triangle[:, -1]
        norms = np.linalg.norm(columns, axis=0)
        norms[norms == 0] = 1
        left, sizes, right = np.linalg.svd(columns / norms, full_matrices=False)
        kept = sizes > ALIKE
        target = y @ left[:, kept]
        best = target / sizes[kept] @ right[kept] / norms
        leftover = float(np.sum((y - left[:, kept] @ target) ** 2))
        return cls(left[:, kept].T @ columns, target, best, leftover, sizes[kept].min(initial=1))

    @classmethod
    def of_one_column(cls, x: Array, y: Array) -> Self:
        # NumPy's own sums round alike on every processor, which BLAS's do not.
        square, product = float(np.mean(x * x)), float(np.mean(x * y))
        x *= product / square if square else 0.0
        y -= x  # summed from the residuals, the leftover keeps its digits however good the fit
        return cls.of_moments(square, product, float(np.mean(y * y)))

    @classmethod
    def of_moments(cls, square: float, product: float, leftover: float) -> Self:
        root = np.full((int(square > 0), 1), np.sqrt(square))
        slope = np.array([product / square if square else 0.0])
        return cls(root, root[:, 0] * slope, slope, leftover, moments=(square, product))


@dataclass(frozen=True, eq=False)
class Summary:
    """Measured from the means, since raw sums lose all their digits when x is a timestamp."""

    count: int
    means: Array  # of the features
    mean_y: float
    centred: Reduced  # the mean square error of the deviations

    @classmethod
    def of(cls, features: Array, y: Array) -> Self:
        table = np.empty((len(y), features.shape[1] + 1), order="F")
        # Measuring from the first row makes equal values give exactly 0.
        np.subtract(features, features[0], out=table[:, :-1])
        np.subtract(y, y[0], out=table[:, -1])
        offsets = table.mean(axis=0)
        table -= offsets
        mean_y = float(y[0] + offsets[-1])
        return cls(len(y), features[0] + offsets[:-1], mean_y, Reduced.of(table))

    @property
    def spreads(self) -> Array:
        """The standard deviation of each feature."""
        return np.asarray(np.linalg.norm(self.centred.root, axis=0))

    @property
    def variance_y(self) -> float:
        return float(self.centred.target @ self.centred.target) + self.centred.leftover
