"""From what callers pass to arrays of finite numbers, or a message that names the fault."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]

# Costs and curvatures multiply up to four values, and the product has to fit a float.
LARGEST = 1e50


def as_numbers(values: ArrayLike, name: str) -> Array:
    try:
        given = np.asarray(values)
        if given.dtype.kind in "cmM":  # NumPy would turn these into floats without a word
            raise TypeError(f"it holds {given.dtype}")
        numbers = given.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold only real numbers: {error}") from None
    if hasattr(values, "mask") and np.ma.is_masked(values):  # np.ma is slow to import
        raise ValueError(f"{name} has masked values; leave those rows out")
    if numbers.size and not np.isfinite([numbers.min(), numbers.max()]).all():
        position = np.argwhere(~np.isfinite(np.atleast_1d(numbers)))[0, 0]
        raise ValueError(f"{name} has a missing or infinite value at position {position}")
    return numbers


def as_columns(values: ArrayLike, name: str) -> Array:
    """One row a point, and one column an input."""
    table = as_numbers(values, name)
    if table.ndim > 2:
        raise ValueError(f"{name} must be columns of numbers, but its shape is {table.shape}")
    if not table.size:
        raise ValueError(f"{name} is empty: at least one point is needed")
    table = table if table.ndim == 2 else table.reshape(-1, 1)
    table = np.array(table, order="F")  # a copy, so that nothing changes if the caller's array does
    for column in table.T:
        check_size(column, name)
    return table


def as_column(values: ArrayLike, name: str) -> Array:
    table = as_columns(values, name)
    if table.shape[1] > 1:
        raise ValueError(f"{name} must be one column, but its shape is {table.shape}")
    return table[:, 0]


def check_size(column: Array, name: str) -> None:
    size = max(-column.min(), column.max())
    if size > LARGEST or 0 < size < 1 / LARGEST:
        raise ValueError(
            f"{name} is of size {size:.3g}, outside {1 / LARGEST:g} to {LARGEST:g}; use other units"
        )


def as_theta(theta: ArrayLike, size: int, name: str = "theta") -> Array:
    vector = as_numbers(theta, name).ravel()
    if len(vector) != size:
        wanted = {1: "one number", 2: "two numbers, θ₀ and θ₁"}.get(size, f"{size} numbers")
        raise ValueError(f"{name} must be {wanted}, but it has {len(vector)}")
    return vector
