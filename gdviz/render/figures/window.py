"""Which ranges of θ to show."""

import numpy as np
from numpy.typing import ArrayLike

from gdviz.core.arrays import Array
from gdviz.core.problem import Problem
from gdviz.core.words import rounded
from gdviz.render.figures.plane import Plane

Range = tuple[float, float]
Box = tuple[Range, ...]

MARGIN = 1.3
LEAST_SHARE = 0.58  # of the reach of the other axis
GROWTH = 8  # half windows that a diverging run is followed for
GROWTH_AMONG_HILLS = 4  # from further out, they would vanish
FEWEST_STEPS, MOST_GROWTH = 3, 600


def box_of(middle: Array, half: Array) -> Box:
    half = np.maximum(half, 1e-11 * abs(middle) + 1e-140)  # or its ends would be one number
    return tuple(zip((middle - half).tolist(), (middle + half).tolist(), strict=True))


def in_halves(places: Array, box: Box) -> Array:
    """From −1 at the box's low side to 1 at its high side."""
    low, high = np.transpose(box)
    with np.errstate(all="ignore"):
        halves: Array = (2 * places - low - high) / (high - low)
    return halves


def contains(box: Box, places: Array) -> bool:
    return bool((abs(in_halves(np.asarray(places), box)) <= 1).all())


def padded(values: Array, wanted: ArrayLike = ()) -> Range:
    """Room for the values, and for those of the wanted ones that do not squash them."""
    low, high, more = float(values.min()), float(values.max()), np.ravel(wanted).astype(float)
    span = high - low or abs(high) or 1.0
    near = more[(more >= low - 2 * span) & (more <= high + 2 * span)]
    low, high = float(near.min(initial=low)), float(near.max(initial=high))
    room = 0.07 * (high - low) or span / 2
    return low - room, high + room


def window_for(problem: Problem, plane: Plane, centre: Array, starts: Array) -> Box:
    """Around the minimum, with room for a start at 0. Only a start outside that widens it."""
    if problem.region is not None:
        region = problem.region[list(plane.chosen)]
        middle, half = region.mean(axis=1), np.ptp(region, axis=1) / 2
        places = plane.place(starts)
        if contains(box_of(middle, half), places):
            return box_of(middle, half)
        return tuple(padded(np.append(*each)) for each in zip(region, places.T, strict=True))
    zero = np.zeros((1, problem.size))
    zero[0, 0] = problem.fixed or 0
    usual = window_around(problem, plane, centre, zero)
    if contains(usual, plane.place(starts)):
        return usual
    return window_around(problem, plane, centre, np.vstack([zero, starts]))


def window_around(problem: Problem, plane: Plane, centre: Array, starts: Array) -> Box:
    rise = problem.height or float(problem.excess(starts).max()) or 1.0
    if problem.size > 2:  # the path runs above the surface, which should reach up towards it
        rise = max(rise, 0.15 * float(problem.excess(starts).max()))
    if (bowl := problem.bowl) and len(bowl.target):  # the mirror images, across the valley
        across = np.array([bowl.distances(start)[0] for start in starts])
        starts = np.vstack([starts, starts - 2 * across[:, None] * bowl.directions[0]])
    middle = plane.place(centre)
    reach = abs(plane.place(starts) - middle).max(axis=0)
    # Let each axis change J about as much as the other, so that the valley shows.
    units = distances_to_rise(problem, plane.axes, centre, rise)
    units = np.where(np.isfinite(units), units, reach.max() or 1.0)
    least = LEAST_SHARE * units * max(*(reach / units), 1)
    if bowl and bowl.is_unique and problem.size == 2:
        # Of a very long valley, only a stretch: its walls run parallel, and the crawl has room.
        least *= np.interp(np.log10(bowl.condition), [3, 7], [1, 0.36])
    return box_of(middle, MARGIN * np.maximum(reach, least))


def distances_to_rise(problem: Problem, axes: Array, centre: Array, rise: float) -> Array:
    """How far from the centre, along each axis, J has risen by this much. ∞ if it never does."""
    with np.errstate(all="ignore"):
        if bowl := problem.bowl:
            distances: Array = np.sqrt(2 * rise) / np.linalg.norm(bowl.root @ axes.T, axis=0)
            return distances
        low, high = np.full(len(axes), -200.0), np.full(len(axes), 200.0)  # powers of 2
        enough = problem.cost(centre) + rise
        for _ in range(12):
            middle = (low + high) / 2
            steps = np.multiply.outer([-1, 1], 2 ** middle[:, None] * axes)
            is_past = problem.cost(centre + steps).max(axis=0) > enough
            low, high = np.where(is_past, low, middle), np.where(is_past, middle, high)
    return np.where(high < 200, 2**high, np.inf)


def overshoots(places: Array, window: Box, has_hills: bool) -> int:
    """The last of these places to keep in view, so that a diverging run is seen to grow."""
    reach = np.maximum.accumulate(abs(in_halves(places, window)).max(axis=1))
    if has_hills:
        return max(int(np.searchsorted(reach, GROWTH_AMONG_HILLS)) - 1, 0)
    last = max(int(np.searchsorted(reach, GROWTH)), FEWEST_STEPS)
    first_out = int(np.searchsorted(reach, 1))
    while last > first_out and (last >= len(reach) or reach[last] > MOST_GROWTH):
        last -= 1
    return min(last, len(reach) - 1)


def opened_out(window: Box, places: Array) -> Box | None:
    """The window, widened about its middle until these places fit. None if they do already."""
    factors = abs(in_halves(places, window)).max(axis=0)
    if not 1 < factors.max() < 1e30:
        return None
    factors = np.maximum(1.15 * factors, max(factors.max() / 2, 1))
    half = np.ptp(window, axis=1) / 2 * [rounded(factor, 2) for factor in factors]
    return box_of(np.mean(window, axis=1), half)
