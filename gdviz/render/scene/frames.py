"""Which iterations of a run are sent, and how long playback gives each."""

from functools import lru_cache

import numpy as np

from gdviz.core.arrays import Array, Indices
from gdviz.core.descent import Recording
from gdviz.core.run import Run
from gdviz.render.figures.stage import Stage
from gdviz.render.figures.window import in_halves

# Each frame is this much later than the one before. Up to 2/growth, none is left out.
COARSE, FINE = 0.07, 0.012
ADDED_FOR_CURVES = {COARSE: 40, FINE: 400}
NEARBY = 60  # iterations on each side of the playhead, for stepping without a request
OUT_OF_SIGHT = 0.06  # the part of playback left for a diverging run once it has gone


@lru_cache(maxsize=32)
def grid(iterations: int, growth: float) -> Indices:
    """All the first steps, then ever fewer. Every gap is odd, which keeps a zig-zag a zig-zag."""
    kept = [0]
    while kept[-1] < iterations:
        kept.append(kept[-1] + (int(kept[-1] * growth) | 1))
    return np.array(kept[:-1], dtype=np.intp)


def frames_of(run: Run, stage: Stage, growth: float, also: Indices | None = None) -> Indices:
    iterations, last = run.method.iterations, run.last
    # Fine runs hold the coarse frames too, so the playhead keeps its place when α is dragged.
    chosen = [grid(iterations, COARSE), np.array([max(last - 1, 0), last])]
    if growth != COARSE:
        chosen.append(grid(iterations, growth))
    if also is not None:
        chosen.append(also)
    is_noisy = run.method.batch_of(run.problem.count)
    if isinstance(run.walked, Recording) and not is_noisy:
        chosen.append(along_curves(run, stage, ADDED_FOR_CURVES[growth]))
    frames = np.unique(np.concatenate(chosen))
    return frames[frames <= last]


def playhead(step: int | None, last: int) -> int:
    """With no step, playback ends up at the last iteration."""
    return last if step is None else min(step, last)


def around(step: int | None, last: int) -> Indices:
    iteration = playhead(step, last)
    return np.arange(max(iteration - NEARBY, 0), iteration + NEARBY + 1)


def along_curves(run: Run, stage: Stage, count: int) -> Indices:
    """Iterations at even distances along the path, so that momentum's loops stay round."""
    thetas, _ = run.at(np.arange(run.last + 1), stage.problem)
    travelled = np.cumsum(movement(thetas, stage))
    if not len(travelled):
        return np.zeros(0, dtype=np.intp)
    return np.searchsorted(travelled, np.linspace(0, travelled[-1], count))


def movement(thetas: Array, stage: Stage) -> Array:
    """The length of each step on screen, in half windows. Outside the window nothing moves."""
    places = np.nan_to_num(in_halves(stage.plane.place(thetas), stage.window)).clip(-1, 1)
    inside = abs(places).max(axis=1) < 1
    return np.asarray(np.linalg.norm(np.diff(places, axis=0), axis=1) * (inside[1:] | inside[:-1]))


def pace(run: Run, frames: Indices, thetas: Array, stage: Stage) -> Array:
    """When each frame is reached, from 0 to 1: mostly by movement, and the rest by count."""
    if len(frames) == 1:
        return np.ones(1)
    times = np.log1p(frames) / np.log1p(frames[-1])
    if run.kind == "diverging":
        gone = stage.overshoots(thetas) + 1
        seen = np.minimum(np.arange(len(frames)) / min(gone, len(frames) - 1), 1)
        times = OUT_OF_SIGHT * times + (1 - OUT_OF_SIGHT) * seen
    elif (moved := np.cumsum(movement(thetas, stage) ** 0.75))[-1]:
        times[1:] = 0.3 * times[1:] + 0.7 * moved / moved[-1]
    rounded: Array = np.round(times * 2**14) / 2**14  # short fractions compress well
    return rounded
