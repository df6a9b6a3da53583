"""Lines of equal cost, with their values, and what may be laid over them."""

import math

import numpy as np

from gdviz.core.parameters import BadValue
from gdviz.core.words import rounded, show
from gdviz.problems.linear import LinearFit
from gdviz.problems.penalties import trail_of
from gdviz.render.figures.landmarks import minima_marks, where_is_lowest
from gdviz.render.figures.marks import area, line, still
from gdviz.render.figures.stage import Stage
from gdviz.render.figures.terrain import LONGEST, costs_on, levels_of
from gdviz.render.figures.theme import LEVELS, Json, axis, colour, layout, trimmed
from gdviz.render.figures.window import Box

ARROWS = 15, 9  # of the gradient field, across and up
TRAIL_TIME = 150  # microseconds for one cost; past that, a score of minima takes too long
NARROW = 50  # times as long as wide, from which a valley is remarked on


def contour_figure(stage: Stage) -> Json:
    problem, plane = stage.problem, stage.plane
    held = plane.what_is_held(problem)
    can_start = set(plane.chosen) == {0, 1} and not held
    return {
        "subject": "contour",
        "title": "Contours of a slice" if held else "Contours and path",
        "options": [
            "equal",
            "field",
            *["basins"] * (len(problem.minima) > 1),
            *["plane"] * bool(held),
        ],
        "planes": planes(stage) if held else [],
        "data": [*bands(stage), *trail(stage), *minima_marks(stage, with_cost=False)],
        "layout": layout(plot_bgcolor=colour("rim"), dragmode="pan"),
        "switches": {"equal": [axes(stage, stage.window), equal_axes(stage)]},
        "paths": [
            {"columns": plane.columns(problem), "steps": "arrows", "start": "start", "now": "now"}
        ],
        "magnifies": True,
        "field": field(stage),
        "remarks": [{"text": held}] if held else shape_remarks(stage),
        "starts": [f"theta{j}" for j in plane.chosen] if can_start else [],
        "probe": [plane.origin, *plane.axes],
        "about": f"Lines of equal cost over {' and '.join(plane.titles(problem))}. {held}".strip(),
        "answer": where_is_lowest(stage),
    }


def bands(stage: Stage) -> list[Json]:
    """Each level's region, from the highest down, so that the lower ones lie on top."""
    levels = levels_of(stage)
    ring = {"line": {"color": colour("ring"), "width": 0.8, "simplify": False}}
    traces = []
    for index, level in enumerate(levels):
        shade = max(LEVELS - len(levels) + index, 0)
        has_value = shade and (len(levels) - index) % 2 == 0
        meta = {"label": level.text, "ink": "value"} if has_value else {}
        traces.append(still(area(f"level-{shade}") | ring, *level.outline, **meta))
    return traces[::-1]


def trail(stage: Stage) -> list[Json]:
    """Where the minimum goes as the penalty grows."""
    problem = stage.problem
    if not (isinstance(problem, LinearFit) and problem.objective.is_penalised):
        return []
    if problem.run_time > TRAIL_TIME or stage.is_wide:
        return []
    name = "l1" if problem.objective.l1 else "l2"
    try:
        minima = trail_of(problem, name)
    except BadValue:  # with huge features, a telling penalty is past the limit
        return []
    x, y = stage.plane.place(minima).T.copy()
    dot = {"mode": "markers", "marker": {"size": 6, "color": colour("ink")}}
    found = [
        still(line("ink", 1.3, "dot"), x, y, answer=True),
        still(dot, x[-1:], y[-1:], label="strong penalty", answer=True),
    ]
    if problem.with_objective(**{name: 0}).minimum:
        found.append(still(dot, x[:1], y[:1], label="no penalty", answer=True))
    return found


def shape_remarks(stage: Stage) -> list[Json]:
    """What the lines do not show. Each axis has its own scale, which hides a narrow valley."""
    bowl = stage.problem.bowl
    if stage.problem.region is not None:
        costs = costs_on(stage, *(np.linspace(low, high, 8) for low, high in stage.window))
        return [] if np.isfinite(costs).all() else [{"text": "Blank: J has no value there"}]
    if not (bowl and bowl.is_unique):
        return []
    ratio = math.sqrt(bowl.condition)
    if stage.problem.is_scaled and ratio < 1.05:
        return [{"text": "Scaled: equally steep all round"}]
    if ratio < NARROW:
        return []
    times = show(rounded(ratio, 2))
    return [{"text": f"True shape: {times}× as long as wide"}]


def field(stage: Stage) -> list[list[float]]:
    """For each arrow: its place, the way that a step from there goes, and how steep it is."""
    spans = np.ptp(stage.window, axis=1)
    ticks = (
        low + (high - low) * (np.arange(count) + 0.5) / count
        for (low, high), count in zip(stage.window, ARROWS, strict=True)
    )
    places = np.stack(np.meshgrid(*ticks), axis=-1).reshape(-1, 2)
    with np.errstate(all="ignore"):
        rows = np.array_split(stage.plane.theta(places), ARROWS[0])  # a few at a time, for memory
        way = -np.vstack([stage.problem.gradient(each) for each in rows]) @ stage.plane.axes.T
        slope = np.linalg.norm(way, axis=1)
        way /= 10 * np.linalg.norm(way / spans, axis=1, keepdims=True)
    known = np.isfinite(slope) & np.isfinite(way).all(axis=1)
    if not known.any():
        return []
    strength = np.sqrt(slope[known] / np.quantile(slope[known], 0.9)).clip(0, 1).round(2)
    columns = [trimmed(each[known, k], spans[k], 4) for each in (places, way) for k in (0, 1)]
    arrows: list[list[float]] = np.column_stack([*columns, strength]).tolist()
    return arrows


def planes(stage: Stage) -> list[tuple[str, str]]:
    """The choices of the `plane` setting: every pair of a few parameters, or else neighbours."""
    free, names = stage.problem.free, stage.problem.names
    pairs = {
        (i, j) for i in free for j in free if i < j and (len(free) <= 12 or j == i + 1 or i < 2)
    }
    if len(stage.plane.chosen) == 2:
        pairs.add((stage.plane.chosen[0], stage.plane.chosen[1]))
    named = [(f"{i},{j}", f"{names[i]} and {names[j]}") for i, j in sorted(pairs)]
    return [*named, ("path", "Where the path moves most")]


def axes(stage: Stage, box: Box) -> Json:
    named = zip(("xaxis", "yaxis"), stage.plane.titles(stage.problem), box, strict=True)
    return {key: axis(name, bounds, showgrid=False) for key, name, bounds in named}


def equal_axes(stage: Stage) -> Json:
    """A very long window would flatten to a line, so show only its part around θ = 0."""
    shorter = min(high - low for low, high in stage.window)
    box = tuple(
        (low, high) if high - low < LONGEST * shorter else (-shorter / 2, shorter / 2)
        for low, high in stage.window
    )
    both = axes(stage, box)
    both["yaxis"]["scaleanchor"] = "x"
    return both
