"""From a Python caller's arguments to data and settings."""

from collections.abc import Collection
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from gdviz.core.arrays import as_numbers
from gdviz.core.parameters import Checked, rules_of
from gdviz.data.dataset import Dataset
from gdviz.problems.objective import LOGISTIC, Objective

Model = TypeVar("Model", bound=Checked)


def dataset_from(x: ArrayLike, y: ArrayLike, objective: Objective) -> Dataset:
    """A Series or a DataFrame brings its names."""
    names = tuple(map(str, getattr(x, "columns", ()))) or name_of(x)
    (y_name,) = name_of(y) or tuple(map(str, getattr(y, "columns", "y")))[:1]
    labels = np.asarray(y)
    classes: tuple[str, ...] = ()
    if labels.dtype.kind in "OUS" and not all(map(is_number, words := {*labels.ravel().tolist()})):
        if not all(isinstance(word, str) for word in words):
            raise ValueError("y has a missing value, or mixes words with numbers")
        if objective.model == LOGISTIC:
            if len(words) != 2:
                raise ValueError(f"Logistic regression needs a y of two values, not {len(words):,}")
            classes = tuple(sorted(map(str, words)))
            y = labels.astype(str) == classes[1]
        elif len(words) == 2:
            raise ValueError('y holds two labels, and not numbers; use model="logistic"')
    for name, column in x.items() if hasattr(x, "columns") and hasattr(x, "items") else ():
        as_numbers(column, f"x’s column “{name}”")  # so that a refusal names the column
    return Dataset.of(x, y, names, y_name=y_name, classes=classes)


def name_of(series: Any) -> tuple[str, ...]:
    name = getattr(series, "name", None)
    return () if name is None else (str(name),)


def is_number(value: Any) -> bool:
    try:
        float(value)
    except (TypeError, ValueError):
        return False
    return True


def pop_settings(model: type[Model], given: dict[str, Any]) -> Model:
    """Takes this model's settings out of `given`."""
    found = {name: given.pop(name) for name in rules_of(model) if name in given}
    if isinstance(names := found.get("names"), str):
        found["names"] = names.replace(",", " ").split()
    if "names" in found:
        found["names"] = tuple(map(str, found["names"] or ()))
    for name in ("model", "function"):
        if not isinstance(found.get(name, ""), str):
            raise ValueError(f"{name} must be a name or a formula, as text")
    return model().but(**found)


def refuse_settings(caller: str, names: Collection[str]) -> None:
    if names:
        raise ValueError(f"{caller} has no setting called {', '.join(sorted(names))}")
