"""Points with all that is known of them, and the sample of them that is drawn."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from gdviz.core.arrays import Indices
from gdviz.problems.least_squares.summary import Summary
from gdviz.problems.points import Points

if TYPE_CHECKING:
    from gdviz.data.tables import Table

MAX_SHOWN = 2000  # also the most that travel in a link, and that can be edited


class NamedInputs:
    x_names: tuple[str, ...]
    x_dates: tuple[bool, ...]

    @property
    def x_name(self) -> str:
        return ", ".join(self.x_names)

    @property
    def x_is_date(self) -> bool:
        return self.x_dates == (True,)


@dataclass(frozen=True, eq=False)
class Dataset(Points, NamedInputs):
    classes: tuple[str, ...] = ()  # the words that y's 0 and 1 stand for
    x_dates: tuple[bool, ...] = ()  # for each input: is it in days since 1970-01-01?
    credit: str = ""  # to show wherever the data is shown

    @classmethod
    def of_table(cls, table: "Table") -> Self:
        dates = table.x_dates if any(table.x_dates) else ()  # as it comes back from a link
        words = {"y_name": table.y_name, "classes": table.classes or (), "x_dates": dates}
        return cls.of(table.x, table.y, table.x_names, **words)

    @property
    def is_small(self) -> bool:
        return self.count <= MAX_SHOWN

    @cached_property
    def shown_rows(self) -> Indices:
        if len(self.y) <= MAX_SHOWN:
            return np.arange(len(self.y))
        # The extremes, which set the axes, and one point from each stretch of the rows.
        extremes = [find(each) for each in (*self.x.T, self.y) for find in (np.argmin, np.argmax)]
        edges = np.linspace(0, len(self.y), max(MAX_SHOWN + 1 - len(extremes), 2)).astype(int)
        return np.union1d(np.random.RandomState(0).randint(edges[:-1], edges[1:]), extremes)

    @cached_property
    def shown(self) -> Self:
        """The points that are drawn, with the summary of them all."""
        if len(self.y) <= MAX_SHOWN:
            return self
        rows = self.shown_rows
        return replace(self, x=self.x[rows], y=self.y[rows], whole=Summary.of(self.x, self.y))

    @cached_property
    def identity(self) -> str:
        """The same for a data set and for its sample."""
        import hashlib  # loads OpenSSL, which `import gdviz` need not wait for

        shown = self.shown
        # The summary in few digits, since its last ones depend on the processor.
        whole = shown.whole and (shown.count, f"{shown.whole.mean_y:.9g}")
        words = repr((self.x_names, self.y_name, self.classes, self.x_dates, self.credit, whole))
        return hashlib.blake2b(words.encode() + shown.x.tobytes() + shown.y.tobytes()).hexdigest()


NO_DATA = Dataset(np.zeros((0, 1)), np.zeros(0))  # for a function
