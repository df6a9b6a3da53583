"""A table that lies beside a lesson. It is read when a page first needs it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from gdviz.data.dataset import MAX_SHOWN, Dataset
from gdviz.data.packing import pack, unpack
from gdviz.data.table_options import OPTIONS


@dataclass(frozen=True)
class DataFile:
    path: Path
    options: tuple[tuple[str, str], ...]  # x, y and the reader's others; x may come several times

    @cached_property
    def dataset(self) -> Dataset:
        # Not at the top: the static site fetches the reader only once it is imported.
        from gdviz.data.tables import read_table

        options: dict[str, Any] = dict(self.options)
        if unknown := options.keys() - {"x", "y", *OPTIONS}:
            raise ValueError(f"a lesson cannot set “{min(unknown)}”")
        options["x"] = [value for name, value in self.options if name == "x"] or None
        try:
            dataset = Dataset.of_table(read_table(self.path, **options))
        except ValueError as error:
            raise ValueError(f"{self.path.name}: {error}") from None
        if not dataset.is_small:  # the page would hold only a sample
            raise ValueError(
                f"{self.path.name} has {dataset.count:,} rows, and a lesson takes {MAX_SHOWN:,}"
            )
        return unpack(pack(dataset))  # as the browser sends it back, with long names cut
