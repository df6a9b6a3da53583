"""A history, and the α that its owner gave, as text for a link.

Format 1 is "1." and then URL-safe base64 of zlib of little-endian doubles: α or 0, the number of
columns, and then the rows.
"""

import numpy as np

from gdviz.core.arrays import Array
from gdviz.core.parameters import BadValue
from gdviz.data.packing import deflated, inflated
from gdviz.mistakes.histories import History

MAX_NUMBERS = 30_003  # 10,000 steps of three parameters
MAX_WORK = 30_000_000  # rows × points, where the problem needs every point


def check_page_work(history: History, points: int) -> None:
    if len(history.values) * points > MAX_WORK:
        raise BadValue(
            "path",
            f"With this data the page takes {MAX_WORK // points:,} rows of a path; "
            "the command line takes more",
        )


def pack_path(rows: Array, alpha: float | None) -> str:
    if rows.size > MAX_NUMBERS:
        raise BadValue(
            "path",
            f"The page takes {MAX_NUMBERS // rows.shape[1]:,} rows of this path, and it has "
            f"{len(rows):,}. Give its first rows, or use Python or the command line",
        )
    numbers = np.concatenate([[alpha or 0, rows.shape[1]], rows.ravel()]).astype("<f8")
    return f"1.{deflated(numbers.tobytes())}"


def unpack_path(packed: str) -> tuple[History, float | None]:
    try:
        version, _, encoded = packed.partition(".")
        numbers = np.frombuffer(inflated(encoded, 8 * (MAX_NUMBERS + 3)), "<f8")
        if version != "1" or not numbers[1] >= 1:
            raise ValueError
        return History(numbers[2:].reshape(-1, int(numbers[1]))), float(numbers[0]) or None
    except (ValueError, IndexError, OverflowError):
        raise BadValue("path", "The path in this link is damaged or cut short") from None
