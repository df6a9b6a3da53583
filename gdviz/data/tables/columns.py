"""Choose the columns that serve as x and y."""

import re
import unicodedata
from itertools import combinations, groupby

import numpy as np

from .cells import DATE, GAPS, NUMBER, TEXT
from .results import AmbiguousTable, Floats, TableError, listed, quoted
from .structure import Structure
from .values import rough_numbers

ROW_NUMBER = -1  # in place of a column's index
_ID_NAME = re.compile(
    r"(?i:#|id|idx|index|nr\.?|no\.|obs|row ?(?:names?|number)?|unnamed: 0|.*[ _.-]id)"
    r"|No|.*[a-z]I[Dd]"
)
_TIME_NAME = re.compile(r"year|month|day|date|time", re.IGNORECASE)
_AXIS_NAME = re.compile(r"([xy])(?:_?i|ᵢ)?(?: [(\[].*)?")


def find_column(names: tuple[str, ...], wanted: str | int) -> int:
    """In text, a name wins over a number, and an exact name over one in other letters."""
    text = unicodedata.normalize("NFC", " ".join(str(wanted).split()))
    if isinstance(wanted, int) and 0 <= wanted <= len(names):
        return wanted - 1
    if text in names:
        return names.index(text)
    if (folded := text.casefold()) in (others := [name.casefold() for name in names]):
        return others.index(folded)
    if folded == "row" or folded in map(str, range(len(names) + 1)):
        return ROW_NUMBER if folded == "row" else int(folded) - 1
    raise TableError(f"There is no column {quoted(text)}. The columns are {listed(names)}.")


def choose_columns(table: Structure, xs: list[int], y: int | None) -> tuple[list[int], int]:
    if y == ROW_NUMBER:
        raise TableError("The row number can be x, but not y.")
    for column in (c for c in xs if table.kind(c) == TEXT):
        raise TableError(
            f"{_describe(table, column)}, so it cannot be x. Choose a column of numbers "
            "or dates, or “row” for the row number."
        )
    return (xs, y) if xs and y is not None else _guess(table, xs, y)


def _guess(table: Structure, xs: list[int], y: int | None) -> tuple[list[int], int]:
    """Fill in whichever of x and y was not chosen, or ask."""
    name, main = table.heading, set(table.main)
    values = [c for c in table.values if not _ID_NAME.fullmatch(name(c))]
    if table.names and not name(0) and table.kind(0) == NUMBER:
        values.remove(0)  # the row names of R or pandas
    usable = [c for c in values if c in main and (name(c) or not table.names)]
    if len(usable) < 2:
        usable = [c for c in values if c in main or (name(c) and table.counts[c] > 1)]
    axes = {c: match[1] for c in values if (match := _AXIS_NAME.fullmatch(name(c).lower()))}
    if sorted(axes.values()) != ["x", "y"] and (doubt := _doubt(table, values, usable)):
        open_axes = ["x"] * (not xs) + ["y"] * (y is None)
        names = [table.columns[c] for c in values if table.counts[c] > 2 and c not in (*xs, y)]
        advice = f"Choose {' and '.join(open_axes)} from {listed(names)}."
        raise AmbiguousTable(doubt, open_axes[0], {each: each for each in names}, advice)
    for column in [c for c in usable if c not in axes and _counts_rows(table, c)]:
        if len(usable) > 2:  # otherwise 1, 2, 3… is the data: days, say
            usable.remove(column)
    constant = {c for c in usable if len(set(table.cells(c))) == 1}

    def unfit_as_x(c: int) -> tuple[int, ...]:
        return axes.get(c) != "x", axes.get(c) == "y", c in constant, table.kind(c) != DATE, c

    def unfit_as_y(c: int) -> tuple[int, ...]:
        is_time = table.kind(c) == DATE or bool(_TIME_NAME.fullmatch(name(c)))
        return axes.get(c) != "y", c in constant, is_time, -c  # by custom, y comes last

    xs = xs or sorted((c for c in usable if c != y), key=unfit_as_x)[:1]
    words = [c for c in range(max(xs, default=0) + 1, table.width) if table.kind(c) == TEXT]
    spellings = {c: {cell.casefold() for cell in set(table.cells(c)) if cell} for c in words}
    labels = [c for c in words if len(spellings[c]) == 2 < len(table.body)]
    ys = [y] if y is not None else sorted(set(usable) - set(xs), key=unfit_as_y) or labels[-1:]
    if xs and ys:
        return xs, ys[0]
    found = "The table has only one column of numbers" if usable else "No column holds numbers"
    found += ", apart from row numbers and IDs" * (len(usable) < len(main))
    others = [c for c in range(len(table.columns)) if table.kind(c) in TEXT + GAPS][:2]
    causes = "; ".join([found, *(_describe(table, c) for c in others)])
    raise TableError(f"{causes}. Choose x and y; x can be “row”, the row number.")


def _describe(table: Structure, column: int) -> str:
    name, example = quoted(table.columns[column]), max(["", *table.cells(column)[:5]], key=bool)
    if table.kind(column) in GAPS:
        return f"{name} is empty in the first rows"
    return f"{name} holds text such as {quoted(example)}"


def _counts_rows(table: Structure, column: int) -> bool:
    cells = table.cells(column)
    return any(cells == [str(first + n) for n in range(len(cells))] for first in (0, 1))


def _doubt(table: Structure, values: list[int], usable: list[int]) -> str | None:
    """Why a worksheet's x and y cannot be told, as those of a clean table can."""
    long = {c for c in values if table.counts[c] > 2}
    blocks = [long.intersection(run) for _, run in groupby(range(table.width), table.is_used)]
    rivals = [block for block in blocks if len(block) > 1 or block.intersection(usable)]
    if len(rivals) > 1 and sum(map(len, rivals)) > 2:
        return "The sheet has several blocks of numbers."
    columns = [c for c in usable[:12] if table.kind(c) == NUMBER]
    if len(columns) < 3:
        return None
    numbers = np.array([rough_numbers(table, c) for c in columns])
    numbers = numbers[:, (abs(numbers) < 1e50).all(axis=0)]
    is_counter = [_counts_rows(table, c) for c in columns]
    # Totals at the foot follow no rule, so the last rows are left off in turn.
    for size in range(numbers.shape[1], max(3, numbers.shape[1] - 4), -1):
        if working := _working_column(numbers[:, :size], is_counter):
            name = quoted(table.columns[columns[working]])
            return f"{name} is worked out from the columns before it, so this may be a worksheet."
    return None


def _working_column(raw: Floats, is_counter: list[bool]) -> int | None:
    """A column that is a multiple, square, product or difference of two earlier ones."""
    centred = raw - raw.mean(axis=1, keepdims=True)
    varied = [c for c, each in enumerate(raw) if len(set(each)) > 2]
    for a, b in combinations(varied, 2):
        terms = [raw[a], raw[b], raw[a] - raw[b]]
        terms += [each[i] * each[j] for i, j in ((a, a), (a, b), (b, b)) for each in (raw, centred)]
        with np.errstate(all="ignore"):  # a constant has no correlation
            follows = abs(np.corrcoef(terms, raw)[: len(terms), len(terms) :]) > 0.99999
        for c in (c for c in varied if c > b and follows[:, c].any()):
            # Beside row numbers alone, or a line's own x, a straight line is the data itself.
            is_data = follows[0, c] and (follows[0, b] or is_counter[b])
            if not (is_data or (follows[1, c] and is_counter[a])):
                return c
    return None
