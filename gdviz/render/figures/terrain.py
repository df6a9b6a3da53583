"""J over the window: as a grid of heights, and as the regions that lie under each level."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from gdviz.core.arrays import Array
from gdviz.render.figures.stage import Stage
from gdviz.render.figures.theme import LEVELS, trimmed
from gdviz.render.figures.ticks import short
from gdviz.render.figures.window import Box

if TYPE_CHECKING:
    from contourpy import ContourGenerator

GRID_TIME = 25_000  # microseconds for one grid
LONGEST = 30  # a window with equal axes, in units of its width
CORNERS = 33  # on each side of an ellipse
BEYOND = 6  # a long ellipse is cut this many windows away
INNER_RINGS = 2  # more of them near the minimum, for whoever zooms in
OUTSIDE = np.array([0.02, 0.05, 0.1, 0.17, 0.26, 0.38, 0.52, 0.7, 0.95, 1.3])  # windows

Outline = tuple[list[float | None], list[float | None]]  # x and y, with None between loops


@dataclass(frozen=True)
class Level:
    cost: float
    text: str
    outline: Outline


def costs_on(stage: Stage, *ticks: Array) -> Array:
    """J at every combination of places, as [y][x]. It is ∞ where J has no value."""
    thetas = stage.plane.theta(np.stack(np.meshgrid(*ticks), axis=-1))
    with np.errstate(all="ignore"):
        costs = stage.problem.cost(thetas)
    return np.where(np.isnan(costs), np.inf, costs)


def affordable_side(stage: Stage, least: int, most: int) -> int:
    if stage.problem.bowl:
        return most
    return min(max(int(math.sqrt(GRID_TIME / stage.problem.run_time)), least), most)


def finite(costs: Array) -> Array:
    known = costs[np.isfinite(costs)]
    return known if len(known) else np.zeros(1)


def with_gaps(drawn: Array, costs: Array) -> Any:
    """Nothing is drawn where J has no value."""
    is_known = np.isfinite(costs)
    return drawn if is_known.all() else np.where(is_known, drawn, np.array(None)).tolist()


def round_level(cost: float, lowest: float) -> tuple[float, str]:
    """A cost near this one that takes few digits to write, and those digits."""
    gap = cost - lowest
    if not gap > 1e-11 * abs(cost):
        return cost, ""
    cost = round(cost, -math.floor(math.log10(gap / 4)))
    digits = len(f"{abs(cost):.12e}".split("e")[0].replace(".", "").rstrip("0"))
    return cost, short(cost, max(digits, 4))


def levels_of(stage: Stage) -> list[Level]:
    """From the lowest up."""
    return ellipses(stage) or traced(stage)


def ellipses(stage: Stage) -> list[Level]:
    """A bowl's levels are exact. They close up towards the floor, more so in a narrow valley."""
    bowl, (across, up) = stage.problem.bowl, np.ptp(stage.window, axis=1)
    if not bowl:
        return []
    shape = np.linalg.qr(np.vstack([bowl.root @ stage.plane.axes.T, np.zeros((2, 2))])).R
    if not shape[0, 0]:
        return []
    middle = stage.plane.place(bowl.best)
    corners = np.stack(np.meshgrid(*stage.window), axis=-1) - middle
    farthest = 1.25 * float(np.linalg.norm(corners @ shape.T, axis=-1).max())
    parts = (np.arange(1, LEVELS + 1) / LEVELS) ** 1.7
    levels = []
    for part in np.append(parts[0] / 2.5 ** np.arange(INNER_RINGS, 0, -1), parts):
        excess = float((farthest * part) ** 2 / 2)
        cost, text = round_level(bowl.min_cost + excess, bowl.min_cost)
        distance = math.sqrt(2 * (cost - bowl.min_cost if text else excess))
        reach = min(BEYOND * up, distance / abs(shape[1, 1])) if shape[1, 1] else BEYOND * up
        # Even steps in angle put more corners at the tips, where the curve turns fastest.
        along = reach * np.sin(np.linspace(-np.pi / 2, np.pi / 2, CORNERS))
        lift = np.sqrt(np.maximum(distance**2 - (along * shape[1, 1]) ** 2, 0))
        dy = np.concatenate([along, along[::-1], along[:1]])
        dx = (np.concatenate([lift, -lift[::-1], lift[:1]]) - shape[0, 1] * dy) / shape[0, 0]
        x, y = trimmed(middle[0] + dx, across), trimmed(middle[1] + dy, up)
        levels.append(Level(cost, text, (x.tolist(), y.tolist())))
    return levels


def traced(stage: Stage) -> list[Level]:
    """Levels that share out the window, the lowest ones finely, so that a thin valley shows."""
    side = affordable_side(stage, 24, 170)
    outside = OUTSIDE if side > 40 else OUTSIDE[::3]
    out, spans, ticks = len(outside), np.ptp(stage.window, axis=1), []
    for (low, _), span in zip(stage.window, spans, strict=True):
        # With equal axes, the shorter side of the window is widened to match the longer.
        beyond = outside * np.geomspace(1, min(spans.max() / span, LONGEST), out)
        parts = np.concatenate([-beyond[::-1], np.linspace(0, 1, side), 1 + beyond])
        ticks.append(low + span * parts)
    costs = costs_on(stage, *ticks)
    inside = finite(costs[out:-out, out:-out])
    count = LEVELS - 2
    shares = 0.85 * (np.arange(1, count + 1) / count) ** 2.2
    lowest, even = float(inside.min()), np.linspace(0.07, 0.85, count)
    # A plateau would draw all the levels to itself, and leave the pit beside it bare.
    wanted = np.minimum(np.quantile(inside, shares), lowest + even * np.ptp(inside))
    # The last two are for the corners, and for what equal axes show beside the window.
    corners = max(np.quantile(inside, 0.97), wanted[-1])
    wanted = np.append(
        wanted, [corners, max(np.quantile(finite(costs[2:-2, 2:-2]), 0.93), corners)]
    )
    belows = np.append(lowest, wanted[:-1])
    found = dict(round_level(float(a), float(b)) for a, b in zip(wanted, belows, strict=True))
    span = float(np.ptp(inside)) or 1.0
    costs = costs.clip(lowest - 1e3 * span, lowest + 1e3 * span)
    return [
        Level(cost, text, outline_under(ticks, costs, cost, stage.window))
        for cost, text in sorted(found.items())
        if text
    ]


def tracer_of(ticks: list[Array], heights: Array) -> "ContourGenerator":
    import contourpy  # slow to load, and a bowl does without it

    return contourpy.contour_generator(
        ticks[0], ticks[1], heights, fill_type="OuterOffset", line_type="Separate"
    )


def outline_under(ticks: list[Array], heights: Array, level: float, window: Box) -> Outline:
    """Holes run the other way round, which is how a fill knows them."""
    regions = zip(*tracer_of(ticks, heights).filled(-np.inf, level), strict=True)
    loops = (np.split(np.asarray(points), np.asarray(ends)[1:-1]) for points, ends in regions)
    return outline_of(chain.from_iterable(loops), window)


def outline_at(ticks: list[Array], heights: Array, level: float, window: Box) -> Outline:
    return outline_of(map(np.asarray, tracer_of(ticks, heights).lines(level)), window)


def outline_of(lines: Iterable[Array], window: Box) -> Outline:
    spans = np.ptp(window, axis=1)
    outline: Outline = [], []
    for points in lines:
        kept = points[is_corner(points / spans)]
        for axis in (0, 1):
            outline[axis].extend([*trimmed(kept[:, axis], spans[axis], 4).tolist(), None])
    return outline


def is_corner(points: Array) -> NDArray[np.bool_]:
    """Keeps a point each time the line has turned a little, which is a fraction of them."""
    headings = np.unwrap(np.arctan2(*np.diff(points, axis=0).T))
    turned = np.cumsum(abs(np.diff(headings))) // 0.05
    return np.concatenate([[True], np.diff(turned, prepend=0) > 0, [True]])
