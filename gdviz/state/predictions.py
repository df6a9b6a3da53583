"""The places at which to predict, from what was typed."""

import re

import numpy as np

from gdviz.core.arrays import Array
from gdviz.core.numerals import MAX_LIST, read_numbers
from gdviz.core.parameters import BadValue
from gdviz.data.dataset import Dataset
from gdviz.data.dates import read_date, read_typed_dates


def places_in(typed: str, dataset: Dataset) -> Array:
    """A row for each. With several inputs, “;” parts the places."""
    try:
        places = [
            row for part in typed.split(";") if part.strip() for row in rows_in(part, dataset)
        ]
        if len(places) > MAX_LIST:
            raise ValueError(f"the limit is {MAX_LIST} numbers")
    except ValueError as error:
        raise BadValue("predict", f"Predict at x: {error}") from None
    return np.reshape(np.array(places, dtype=float), (-1, dataset.width))


def rows_in(text: str, dataset: Dataset) -> list[tuple[float, ...]]:
    if not any(dataset.x_dates):
        numbers = read_numbers(text, max(MAX_LIST, dataset.width))
        if dataset.width == 1:
            return [(number,) for number in numbers]
    else:
        if dataset.width == 1:
            return [(day,) for day in read_typed_dates(text)]
        words = zip(re.split(r",?\s+", text.strip()), (*dataset.x_dates, False), strict=False)
        numbers = tuple(read_date(w) if is_date else read_numbers(w, 1)[0] for w, is_date in words)
    if len(numbers) != dataset.width:
        raise ValueError(f"give {dataset.width} numbers for each place: {dataset.x_name}")
    return [numbers]
