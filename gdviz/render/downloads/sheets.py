"""The data and the iteration history as CSV, with every digit."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from gdviz.core.arrays import Array
from gdviz.core.run import Run
from gdviz.core.words import exact
from gdviz.data.dataset import MAX_SHOWN, Dataset
from gdviz.problems.fit import Fit
from gdviz.problems.points import Points
from gdviz.render.downloads.languages import identifiers

NUMBERS_AT_ONCE = 200_000


def is_read_by_scripts(points: Points) -> bool:
    """Small data stands in the script itself."""
    return points.count > MAX_SHOWN


def data_csv(dataset: Dataset) -> Iterator[bytes]:
    names = [as_text(name) for name in (*dataset.x_names, dataset.y_name)]
    if (dataset.classes or any(dataset.x_dates)) and not is_read_by_scripts(dataset):
        yield text_rows(names, zip(*as_written(dataset), strict=True))
        return
    yield text_rows(names)
    many = NUMBERS_AT_ONCE // len(names)
    for first in range(0, len(dataset.y), many):
        yield number_rows([dataset.x[first : first + many], dataset.y[first : first + many]])


def as_written(dataset: Dataset) -> Iterator[list[str]]:
    """Each column, with its dates or words."""
    for index, column in enumerate(dataset.x.T):
        is_date = dataset.x_dates[index : index + 1] == (True,)
        yield as_dates(column) if is_date else list(map(exact, column.tolist()))
    words = list(map(as_text, dataset.classes))
    yield [words[int(y)] if words else exact(y) for y in dataset.y.tolist()]


def as_dates(days: Array) -> list[str]:
    seconds = np.rint(days * 86_400).astype("datetime64[s]")
    texts = np.datetime_as_string(seconds, unit="s" if (days % 1).any() else "D")
    return [text.replace("T", " ") for text in texts.tolist()]


def history_csv(run: Run) -> Iterator[bytes]:
    problem = run.problem
    names = identifiers(problem.names, {"iteration"})
    scaled = [f"{name}_scaled" for name in names] if problem.is_scaled else []
    tested = problem if isinstance(problem, Fit) and len(problem.inputs.held_out) else None
    titles = ["iteration", *names, "cost", *scaled, *(["held_out_cost"] if tested else [])]
    yield text_rows(titles)
    many = NUMBERS_AT_ONCE // len(titles)
    for first in range(0, run.last + 1, many):
        iterations = np.arange(first, min(first + many, run.last + 1))
        thetas, costs = run.at(iterations, problem)
        with np.errstate(all="ignore"):
            more = [thetas] * bool(scaled) + ([tested.held_out_cost(thetas)] if tested else [])
            block = number_rows([iterations.astype(float), problem.to_data(thetas), costs, *more])
        yield block


def as_text(words: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    words = " ".join(words.split())
    return "'" + words if words.startswith(tuple("=+-@")) else words


def text_rows(titles: Iterable[str], rows: Iterable[Iterable[str]] = ()) -> bytes:
    """The start of a file."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL).writerow(titles)
    csv.writer(text, lineterminator="\n").writerows(rows)
    whole = text.getvalue()
    return whole.encode("ascii" if whole.isascii() else "utf-8-sig")  # Excel needs the BOM.


def number_rows(columns: Sequence[Array]) -> bytes:
    table = np.column_stack(columns)
    pattern = (",".join(["%r"] * table.shape[1]) + "\n") * len(table)
    return (pattern % tuple(table.ravel().tolist())).replace(".0,", ",").encode()
