"""The named data sets. Links rely on their numbers, so an entry never changes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any

import numpy as np

from gdviz.data import sources
from gdviz.data.dataset import Dataset

IRIS = "Data: Anderson, in Fisher (1936)"
PETAL = "Petal length (cm)", "Petal width (cm)"
SPECIES = "versicolor", "virginica"


@dataclass(frozen=True)
class Builtin:
    label: str
    about: str
    defaults: dict[str, Any]  # settings that show it well
    columns: Callable[[], sources.Columns] | None = None  # None: it comes from the generator
    names: tuple[str, ...] = ("x", "y")
    credit: str = ""
    classes: tuple[str, ...] = ()


BUILTIN = {
    "centred": Builtin(
        "Made up, x around 0",
        "Points scattered around a line that you choose.",
        {"alpha": 0.01, "iterations": 5000},
    ),
    "offset": Builtin(
        "Made up, x around 5",
        "x around 5 and y = 2x plus noise.",
        {"alpha": 0.0001, "iterations": 1500},
        partial(sources.from_file, "offset"),
    ),
    "tiny": Builtin(
        "Three points",
        "Three points on the line y = 1 + 2x, few enough to work by hand.",
        {"alpha": 0.1, "iterations": 500},
        lambda: ([1, 2, 3], [3, 5, 7]),
    ),
    "houses": Builtin(
        "House prices",
        "Made-up sizes and prices.",
        {"alpha": 1e-7, "iterations": 1500, "points": 60, "intercept": 80_000, "slope": 130}
        | {"noise": 35_000, "x_mean": 2000, "x_sd": 550},
        names=("Size (square feet)", "Price (dollars)"),
    ),
    "tips": Builtin(
        "Restaurant tips",
        "244 bills at one restaurant.",
        {"alpha": 0.002, "iterations": 25_000},
        partial(sources.from_file, "tips"),
        ("Bill (dollars)", "Tip (dollars)"),
        "Data: Bryant and Smith (1995)",
    ),
    "iris": Builtin(
        "Iris petals",
        "150 flowers.",
        {"alpha": 0.03, "iterations": 2000},
        sources.petals,
        PETAL,
        IRIS,
    ),
    "life": Builtin(
        "Life expectancy",
        "India, 1952 to 2007.",
        {"alpha": 1e-7, "iterations": 1500},
        partial(sources.from_file, "life"),
        ("Year", "Life expectancy in India"),
        "Free data from gapminder.org, CC BY licence",
    ),
    "outlier": Builtin(
        "One outlier",
        "Eleven made-up points near a line, and one far from it.",
        {"alpha": 0.1, "iterations": 300},
        sources.outlier,
    ),
    "bend": Builtin(
        "Points on a bend",
        "20 made-up points around an S-shaped curve.",
        {"alpha": 0.2, "iterations": 1000, "degree": 3, "scale": True},
        sources.bend,
    ),
    "cars": Builtin(
        "Cars: fuel economy",
        "32 cars of 1973–74, with four inputs of very different sizes.",
        {"alpha": 0.1, "iterations": 1000, "scale": True},
        partial(sources.from_file, "cars"),
        (
            "Weight (1000 lb)",
            "Horsepower",
            "Engine (cu in)",
            "Quarter mile (s)",
            "Miles per gallon",
        ),
        "Data: Motor Trend (1974), in Henderson and Velleman (1981)",
    ),
    "wave": Builtin(
        "Points on a wave",
        "30 made-up points around y = 2 sin(1.5x).",
        {"alpha": 0.05, "iterations": 300, "model": "sine", "theta0": 0.5, "theta1": 2.1},
        sources.wave,
    ),
    "gabor": Builtin(
        "A fading wave",
        "28 made-up points around a Gabor wave.",
        {"alpha": 5, "iterations": 500, "model": "gabor", "theta0": -1.5, "theta1": 8.5},
        sources.gabor,
    ),
    "species": Builtin(
        "Iris species by width",
        "50 flowers of each of two species.",
        {"alpha": 2, "iterations": 500, "model": "logistic", "scale": True},
        partial(sources.two_species, slice(1, 2)),
        (PETAL[1], "Species"),
        IRIS,
        SPECIES,
    ),
    "flowers": Builtin(
        "Iris species by two sizes",
        "50 flowers of each of two species.",
        {"alpha": 5, "iterations": 1000, "model": "logistic", "scale": True},
        partial(sources.two_species, slice(0, 2)),
        (*PETAL, "Species"),
        IRIS,
        SPECIES,
    ),
    "rings": Builtin(
        "Within a circle",
        "120 made-up points, labelled by a blurred circle.",
        {"alpha": 50, "iterations": 1000, "model": "logistic", "degree": 2, "scale": True},
        sources.rings,
        ("x₁", "x₂", "Place"),
        classes=("beyond", "within"),  # in the order that the table reader would give them
    ),
}


@cache
def load(name: str) -> Dataset:
    builtin = BUILTIN[name]
    assert builtin.columns
    return named(builtin, *builtin.columns())


@lru_cache(maxsize=3)  # at most 16 MB each
def generate(
    name: str,
    seed: int,
    points: int,
    intercept: float,
    slope: float,
    noise: float,
    x_mean: float,
    x_sd: float,
) -> Dataset:
    random = np.random.RandomState(seed)  # the one stream that NumPy promises to keep
    x = random.normal(x_mean, x_sd, points)
    return named(BUILTIN[name], x, intercept + slope * x + random.normal(0, noise, points))


def named(builtin: Builtin, x: Any, y: Any) -> Dataset:
    *x_names, y_name = builtin.names
    words = {"y_name": y_name, "credit": builtin.credit, "classes": builtin.classes}
    return Dataset.of(x, y, tuple(x_names), **words)
