"""Where the built-in points come from: a file beside this one, or a seeded recipe."""

from pathlib import Path
from typing import Any

import numpy as np

from gdviz.core.arrays import Array

Columns = tuple[Any, Any]


def table(name: str) -> Array:
    return np.loadtxt(Path(__file__).with_name(f"{name}.csv"), delimiter=",", skiprows=1)


def from_file(name: str) -> Columns:
    """y is the last column."""
    rows = table(name)
    return rows[:, :-1], rows[:, -1]


def petals() -> Columns:
    length, width, _ = table("iris").T
    return length, width


def two_species(columns: slice) -> Columns:
    flowers = table("iris")[50:]  # after the setosas, which a child could tell apart
    return flowers[:, columns], flowers[:, 2] == 3


# The recipes round their numbers, since the last digit of a sine depends on the processor.
# RandomState is the one stream that NumPy promises to keep.


def outlier() -> Columns:
    x = np.linspace(-2.75, 2.75, 12)
    y = 3 + 0.8 * x + np.random.RandomState(3).normal(0, 0.3, 12)
    y[1] = 9
    return x, y.round(2)


def bend() -> Columns:
    random = np.random.RandomState(4)
    x = np.sort(random.uniform(-1, 1, 20)).round(2)
    return x, (np.sin(3 * x) + random.normal(0, 0.3, 20)).round(2)


def wave() -> Columns:
    random = np.random.RandomState(1)
    x = np.sort(random.uniform(-4, 4, 30)).round(2)
    return x, (2 * np.sin(1.5 * x) + random.normal(0, 0.3, 30)).round(2)


def gabor() -> Columns:
    random = np.random.RandomState(2)
    x = np.sort(random.uniform(-15, 15, 28)).round(2)
    phase = 0.06 * 16.6 * x
    return x, (np.sin(phase) * np.exp(-(phase**2) / 32) + random.normal(0, 0.05, 28)).round(3)


def rings() -> Columns:
    random = np.random.RandomState(5)
    x = random.uniform(-1, 1, (120, 2)).round(2)
    return x, np.hypot(*x.T) + random.normal(0, 0.12, 120) < 0.72
