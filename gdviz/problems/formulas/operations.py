"""All that a formula can do, each for plain floats (which is faster) and for arrays."""

import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np


class Operation(NamedTuple):
    on_floats: Callable[..., float]  # May raise where `on_arrays` gives nan or ±inf.
    on_arrays: Callable[..., Any]


def chain(first: Any, second: Any) -> Any:
    """A product in which 0 × ∞ is 0, so that a·xᵇ and √(ax) have a slope at a point with x = 0."""
    product = np.multiply(first, second)
    broken = np.isnan(product)
    if not broken.any():
        return product
    return np.where(broken & ~np.isnan(first) & ~np.isnan(second), 0.0, product)


def chain_floats(first: float, second: float) -> float:
    product = first * second
    return 0.0 if product != product and first == first and second == second else product


def pair(first: Any, second: Any) -> Any:
    return first, second


def sign(value: float) -> float:
    return 1.0 if value > 0 else -1.0 if value < 0 else value


FUNCTIONS = {
    "sin": Operation(math.sin, np.sin),
    "cos": Operation(math.cos, np.cos),
    "tan": Operation(math.tan, np.tan),
    "exp": Operation(math.exp, np.exp),
    "log": Operation(math.log, np.log),
    "sqrt": Operation(math.sqrt, np.sqrt),
    "abs": Operation(abs, np.abs),
    "tanh": Operation(math.tanh, np.tanh),
    "sign": Operation(sign, np.sign),
}
OPERATIONS = {
    **FUNCTIONS,
    "+": Operation(operator.add, np.add),
    "-": Operation(operator.sub, np.subtract),
    "*": Operation(operator.mul, np.multiply),
    "/": Operation(operator.truediv, np.divide),
    "^": Operation(math.pow, np.power),
    "negate": Operation(operator.neg, np.negative),
    "chain": Operation(chain_floats, chain),  # Only derivatives have it.
    "pair": Operation(pair, pair),  # Two results, which share their common parts.
}
CONSTANTS = {"pi": math.pi, "e": math.e}
