"""The user's own data as one piece of text, which the browser keeps and a link can carry.

It is the format's number, a dot, and URL-safe base64 of zlib of JSON.

Format 1 is {"names": [x, y], "x": […], "y": […]}. A sample of larger data adds "bowl": the count,
the two means, var(x), cov(x, y) and the least half-mse of all the points.

Format 2 has a name and a list in "x" for each input, then y's name, and may add "classes",
"dates" and "credit". A sample of several inputs adds "whole" in place of "bowl": the count, the
inputs' means, y's mean, and a `Reduced`'s root, target, best, leftover and independence.
"""

import base64
import json
import zlib
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np

from gdviz.core.arrays import as_numbers
from gdviz.core.parameters import BadValue
from gdviz.data.dataset import Dataset
from gdviz.problems.least_squares.summary import Reduced, Summary

MAX_PACKED = 100_000  # points with one input
MAX_JSON_BYTES = 52 * MAX_PACKED
MAX_NAME = 200


def can_pack_whole(dataset: Dataset) -> bool:
    return dataset.count * (dataset.width + 1) <= 2 * MAX_PACKED


def pack(dataset: Dataset, whole: bool = False) -> str:
    points = dataset if whole else dataset.shown
    content: dict[str, Any] = {
        "names": [name[:MAX_NAME] for name in (*points.x_names, points.y_name)],
        "x": points.x.T.tolist(),
        "y": points.y.tolist(),
    }
    more = {"classes": points.classes, "dates": points.x_dates, "credit": points.credit}
    content |= {name: value for name, value in more.items() if any(value)}
    if points.whole:
        content |= summary_out(points.whole)
    version = 2
    if content.keys() <= {"names", "x", "y", "bowl"} and points.width == 1:
        version, content["x"] = 1, content["x"][0]  # so that older servers can open it too
    text = json.dumps(content, separators=(",", ":")).encode()
    return f"{version}.{deflated(text, level=4)}"


@lru_cache(maxsize=8)  # a page sends the same text with every change
def unpack(packed: str) -> Dataset:
    try:
        version, _, encoded = packed.partition(".")
        if version not in ("1", "2"):
            raise ValueError
        content = json.loads(inflated(encoded, MAX_JSON_BYTES))
        *x_names, y_name = (str(name)[:MAX_NAME] for name in content["names"])
        return Dataset.of(
            np.transpose(content["x"]),
            content["y"],
            tuple(x_names),
            y_name=y_name,
            whole=summary_in(content, len(x_names)),
            classes=tuple(str(word)[:MAX_NAME] for word in content.get("classes", ())[:2]),
            x_dates=tuple(map(bool, content.get("dates", ()))),
            credit=str(content.get("credit", ""))[:MAX_NAME],
        )
    except (ValueError, TypeError, KeyError, RecursionError):
        raise BadValue("data", "The data in this link is damaged or cut short") from None


def deflated(content: bytes, level: int = -1) -> str:
    return base64.urlsafe_b64encode(zlib.compress(content, level)).decode().rstrip("=")


def inflated(encoded: str, most_bytes: int) -> bytes:
    """Raises ValueError if it is damaged, cut short or too long."""
    inflater = zlib.decompressobj()
    with suppress(zlib.error):
        content = inflater.decompress(base64.urlsafe_b64decode(encoded + "=="), most_bytes)
        if inflater.eof:
            return content
    raise ValueError


def summary_out(summary: Summary) -> dict[str, Any]:
    count, means, mean_y, centred = summary.count, summary.means, summary.mean_y, summary.centred
    if len(means) == 1:
        return {"bowl": [count, float(means[0]), mean_y, *centred.moments, centred.leftover / 2]}
    reduced = centred.root, centred.target, centred.best, centred.leftover, centred.independence
    return {"whole": [np.asarray(part).tolist() for part in (count, means, mean_y, *reduced)]}


def summary_in(content: dict[str, Any], width: int) -> Summary | None:
    if "bowl" in content:
        count, mean_x, mean_y, var_x, covariance, least = as_numbers(content["bowl"], "").tolist()
        line = Reduced.of_moments(abs(var_x), covariance, 2 * abs(least))
        return Summary(max(int(count), 1), np.reshape(mean_x, width), mean_y, line)
    if "whole" not in content:
        return None
    count, means, mean_y, root, target, best, leftover, independence = (
        as_numbers(part, "") for part in content["whole"]
    )
    root, best = root.reshape(len(target), width), best.reshape(width)
    reduced = Reduced(root, target, best, abs(float(leftover)), float(independence))
    return Summary(max(int(count), 1), means.reshape(width), float(mean_y), reduced)
