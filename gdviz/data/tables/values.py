"""Turn a column's cells into values, and settle which of two readings is meant.

“1,234” and “03/04/2020” each have two readings. Both are kept until the whole column is in,
because a single cell that only one of them can read, such as “1,5” or “25/04/2020”, decides.
"""

import numpy as np

from gdviz.data.dates import date_text, days_of
from gdviz.data.table_options import OPTIONS

from .cells import DATE, GAPS, NUMBER, TEXT, UNIT, as_cells, by_shape, kinds_of, numbers_of
from .grid import SEMICOLON
from .results import AmbiguousTable, Cells, Floats, Integers, Mask, TableError, listed, quoted
from .structure import Structure


class Column:
    """Numbers, dates or two words, gathered a chunk at a time. An unread cell is NaN."""

    def __init__(self, table: Structure, index: int) -> None:
        self.table, self.index, self.name = table, index, table.columns[index]
        self.kind = table.kind(index) if table.kind(index) in DATE + TEXT else NUMBER
        self.option = "dates" if self.kind == DATE else "decimal"
        self.readings = OPTIONS[self.option].choices
        self.units: set[str] = set()
        self.words: dict[str, str] = {}  # in lower case, and as first written
        self.classes: tuple[str, str] | None = None
        self.notes: list[str] = []
        self._chunks = [(np.zeros((2, 0)), np.zeros(0, bool))]

    def add(self, cells: Cells) -> None:
        self._chunks.append(self._code_words(cells) if self.kind == TEXT else self.read(cells))

    def read(self, cells: Cells) -> tuple[Floats, Mask]:
        """A row of values for each reading, and which cells are gaps."""
        both, is_gap = np.full((2, len(cells)), np.nan), np.zeros(len(cells), bool)
        read = days_of if self.kind == DATE else numbers_of
        for shape, places, digits in by_shape(cells):
            if kinds_of([shape]) in GAPS:
                is_gap[places] = True
            for values, reading in zip(both, self.readings, strict=True):
                if digits.size and (found := read(shape, digits, reading)) is not None:
                    values[places] = found
                    self.units.update(UNIT.findall(shape))
        return both, is_gap

    def _code_words(self, cells: Cells) -> tuple[Floats, Mask]:
        words, firsts, places = np.unique(cells, return_index=True, return_inverse=True)
        codes = np.full(len(words), np.nan)
        for each in firsts.argsort():
            if len(self.words) < 3 and kinds_of([word := words[each].decode().strip()]) not in GAPS:
                self.words.setdefault(word.casefold(), word)
                codes[each] = list(self.words).index(word.casefold())
        return np.array([codes[places]] * 2), np.isnan(codes[places])

    def finish(self, chosen: str | None, lines: Integers) -> str | None:
        """Set `values` and `is_gap`. Name the reading if it makes any difference."""
        both, self.is_gap = (np.concatenate(c, axis=-1) for c in zip(*self._chunks, strict=True))
        self._chunks.clear()
        reading = self._settle(both, chosen, lines)
        self.values: Floats = both[self.readings.index(reading) if reading else 0].copy()
        if self.kind == TEXT:
            if len(words := tuple(self.words.values())) != 2:
                raise TableError(
                    f"{quoted(self.name)} holds text such as {listed(words)}. "
                    "y must be numbers, or exactly two different words."
                )
            self.classes = min(words), max(words)
            self.values = self.values if self.classes == words else 1 - self.values
            self.notes += [f"In {self.name}, {listed(self.classes)} are read as 0 and 1."]
        elif self.kind == DATE:
            order = f", with the {reading.replace('-', ' ')}" if reading else ""
            self.notes += [f"{self.name} is read as days since 1970-01-01{order}."]
        elif reading == "comma" or _differ(both).any():
            self.notes += [f"The decimal mark in {self.name} is a {reading}."]
        if self.name.lower() == "date" and self.kind == NUMBER:
            self.notes += [f"{self.name} holds plain numbers, which are not read as dates."]
        if units := listed(sorted(self.units)):
            self.notes += [f"{self.name} is read without {units}; its numbers are not converted."]
        return reading

    def _settle(self, both: Floats, chosen: str | None, lines: Integers) -> str | None:
        def example(place: int) -> tuple[int, str]:
            return lines[place], self.table.row(lines[place])[self.index]

        proofs, differ = self._proofs(both), _differ(both)
        if not proofs and not differ.any():
            return None
        if not chosen and len(proofs) == 2:
            found = {reading: example(place) for reading, place in proofs.items()}
            cells = " and ".join(f"{quoted(cell)} on line {line}" for line, cell in found.values())
            doubt = f"{quoted(self.name)} is written in two ways: {cells}."
            choices = {r: f"Use the cells written like {cell}" for r, (_, cell) in found.items()}
            raise AmbiguousTable(doubt, self.option, choices)
        if reading := chosen or next(iter(proofs), None) or self._usual_reading():
            return reading
        line, cell = example(place := int(differ.argmax()))
        shown = [date_text(v) if self.kind == DATE else f"{v:.15g}" for v in both[:, place]]
        doubt = f"On line {line}, {quoted(cell)} could be {' or '.join(shown)}."
        choices = {r: f"{cell} is {each}" for r, each in zip(self.readings, shown, strict=True)}
        raise AmbiguousTable(doubt, self.option, choices)

    def _proofs(self, both: Floats) -> dict[str, int]:
        """For each reading, the place of the first cell that only it can read."""
        fails = np.isnan(both)
        alone = zip(self.readings, fails[::-1] & ~fails, strict=True)
        return {reading: int(cells.argmax()) for reading, cells in alone if cells.any()}

    def _usual_reading(self) -> str | None:
        """What the first rows point to, when the column itself proves nothing."""
        table = self.table
        if self.kind == DATE:  # dates with dots put the day first wherever they are in use
            has_dots = any(cell[:6].count(".") == 2 for cell in table.cells(self.index))
            return "day-first" if has_dots else None
        cells = [cell for c in table.main if table.kind(c) == NUMBER for cell in table.cells(c)]
        if proofs := list(self._proofs(Column(table, self.index).read(as_cells(cells))[0])):
            return None if proofs[1:] else proofs[0]
        # 1.234 is a plain number, except where semicolons or 1,234 suggest another custom.
        return None if table.separator == SEMICOLON or "," in "".join(cells) else "point"


def _differ(both: Floats) -> Mask:
    return np.asarray((both[0] < both[1]) | (both[0] > both[1]))  # unlike !=, false for NaN


def rough_numbers(table: Structure, index: int) -> Floats:
    """A column's first values, good enough to compare before the decimal mark is settled."""
    point, comma = Column(table, index).read(as_cells(table.cells(index)))[0]
    return np.asarray(comma if (np.isnan(point) & ~np.isnan(comma)).any() else point)
