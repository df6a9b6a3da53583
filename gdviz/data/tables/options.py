"""The values given for the reader's options, checked and read."""

import re
from collections.abc import Iterable

import numpy as np

from gdviz.data.table_options import OPTIONS

from .results import Integers, Mask, TableError, quoted

Lines = str | int | Iterable[int] | None


def check_choices(**given: str | None) -> None:
    for name, value in given.items():
        if value is not None and value not in (choices := OPTIONS[name].choices):
            raise TableError(f"{name} must be {' or '.join(choices)}, not {quoted(str(value))}.")


def line_number(value: str | int, option: str) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,9}\s*", str(value)):
        raise TableError(f"{option} takes line numbers, not {quoted(str(value))}.")
    return int(value)


def among(lines: Integers, wanted: Lines, option: str) -> Mask:
    """Which of the sorted `lines` are among those `wanted`, as in "7,12-15" or [7, 12]."""
    found = np.zeros(len(lines), bool)
    items = wanted.split(",") if isinstance(wanted, str) else wanted
    for item in filter(None, [items] if isinstance(items, int) else () if items is None else items):
        first, dash, last = str(item).partition("-")
        ends = line_number(first, option), line_number(last if dash else first, option) + 1
        found[slice(*np.searchsorted(lines, ends))] = True
    return found
