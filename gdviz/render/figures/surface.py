"""The cost as a surface. It is cut off at a rim, so that the part where runs go fills the box."""

import math

import numpy as np

from gdviz.core.arrays import Array
from gdviz.render.figures.landmarks import minima_marks, where_is_lowest
from gdviz.render.figures.stage import Stage
from gdviz.render.figures.terrain import affordable_side, costs_on, finite, with_gaps
from gdviz.render.figures.theme import Json, axis, colour, layout, trimmed
from gdviz.render.figures.ticks import listed, round_ticks, short
from gdviz.render.figures.viewpoint import viewpoint
from gdviz.render.figures.window import Range, contains, in_halves

RINGS = 9
SHADES = 63


def surface_figure(stage: Stage) -> Json:
    problem, plane = stage.problem, stage.plane
    side = affordable_side(stage, 20, 44 if problem.region is None else 56)
    x, y = np.linspace(*stage.window[0], side + 1), np.linspace(*stage.window[1], side - 1)
    costs = costs_on(stage, x, y)  # Plotly reads z[y][x]
    low, high = heights(stage, costs)
    drawn = costs.clip(low, low + 30 * (high - low))
    units, gap = (drawn - low) / (high - low), (high - low) / RINGS
    rings = {"show": True, "start": low + gap / 2, "end": high, "size": gap, "width": 1}
    surface = {
        "type": "surface",
        "x": x,
        "y": y,
        "z": with_gaps(trimmed(drawn, high - low, 4), costs),
        # The light is painted on, so that the sketch and WebGL give the same picture.
        "surfacecolor": shading(np.where(np.isfinite(costs), units, 0)),
        "colorscale": [[0, colour("deep")], [0.45, colour("level-2")], [1, colour("wall")]],
        "cmin": 0,
        "cmax": SHADES,
        "showscale": False,
        "lighting": {"ambient": 1, "diffuse": 0, "specular": 0, "fresnel": 0},
        "contours": {"z": rings | {"color": colour("ring"), "highlight": False}},
    }
    names = [problem.names[j] for j in plane.chosen] or ["main", "second"]
    scene = {
        "xaxis": scene_axis(names[0], stage.window[0]),
        "yaxis": scene_axis(names[1], stage.window[1]),
        "zaxis": scene_axis("J", (low, high)),
    } | viewpoint(units, low_ground(stage, units))
    top = high + 0.15 * (high - low) if stage.is_wide else stage.highest  # where a path may reach
    held = plane.what_is_held(problem)
    return {
        "subject": "surface",
        "title": "A slice of the cost surface" if held else f"Cost surface J({', '.join(names)})",
        "options": [],
        "in_view": [[*place, top] for place in places_in_view(stage)],
        "data": [surface, *minima_marks(stage, with_cost=True)],
        "layout": layout(scene=scene, margin={"l": 0, "r": 0, "t": 0, "b": 0}),
        "paths": [{"columns": [*plane.columns(problem), "cost"], "start": "start"}],
        "remarks": [{"text": "The path can leave this slice"}] if held else [],
        "about": f"The cost as a surface over {' and '.join(plane.titles(problem))}.",
        "answer": where_is_lowest(stage),
    }


def places_in_view(stage: Stage) -> list[list[float]]:
    """Where a path may be above the surface, which the figure must leave room for."""
    if not (stage.is_wide or stage.plane.what_is_held(stage.problem)):
        return []
    places = np.unique(stage.plane.place(stage.starts), axis=0)
    return [place.tolist() for place in places if contains(stage.window, place)]


def heights(stage: Stage, costs: Array) -> Range:
    """From the lowest point to a rim above every start. Gentle hills are shown whole."""
    known = finite(costs)
    least, few, most, top = np.quantile(known, [0, 0.02, 0.7, 1]).tolist()
    low = max(least, few - 3 * (most - few))  # a pole has no lowest point
    if stage.problem.minimum:
        low = min(low, stage.problem.minimum.cost)
    rim = max(most - low, 1.2 * (stage.highest - low))
    if costs.ndim == 2:  # one side stays low, to look in over
        sides = costs[0], costs[-1], costs[:, 0], costs[:, -1]
        rim = max(rim, min(2.5 * (min(side.min() for side in sides) - low), top - low))
    if stage.problem.region is not None and top - low < 2.5 * rim:
        rim = 1.02 * (max(top, stage.highest) - low)
    return low, low + max(rim, 1e-9 * abs(low)) if rim > 0 else low + (abs(low) or 1.0)


def shading(units: Array) -> Array:
    """Darker towards the floor, and on slopes that face away from a light at the upper left."""
    rise_y, rise_x = np.gradient(0.6 * units.clip(0, 1.5), *(1 / np.array(units.shape)))
    light = (0.75 * rise_x + 0.3 * rise_y + 0.6) / np.sqrt(1 + rise_x**2 + rise_y**2)
    shade = 0.68 * np.sqrt(units.clip(0, 1)) + 0.32 * (light.clip(-0.6, 1) + 0.6) / 1.6
    return np.asarray(np.rint(SHADES * shade).astype(int))


def low_ground(stage: Stage, units: Array) -> Array:
    """What should be in sight, from 0 to 1. None of it follows the start, which may be dragged."""
    rows, columns = np.nonzero(units <= np.quantile(units, 0.25))
    low = np.column_stack([columns, rows]) / (np.array(units.shape[::-1]) - 1)
    low = low[:: len(rows) // 24 + 1]
    minima = [stage.plane.place(each.theta) for each in stage.problem.minima[:4]]
    if minima and stage.problem.region is None:  # the usual way down, from θ = 0
        minima += list(np.linspace(minima[0], stage.plane.place(0 * stage.plane.origin), 12))
    weighted = minima[:1] * 8 + minima  # the lowest counts most
    marked = (in_halves(np.reshape(weighted, (-1, 2)), stage.window) + 1) / 2
    return np.vstack([low, marked.clip(0, 1)])


def scene_axis(title: str, bounds: Range) -> Json:
    low, high = bounds
    inset = 0.06 * (high - low)  # ticks at the ends would run into those of the next axis
    ticks = round_ticks(low + inset, high - inset, 4.4)
    digits = 3 + math.ceil(math.log10(max(abs(low), abs(high)) / (high - low)))
    flat = axis(title, bounds) | listed(ticks, [short(tick, max(digits, 4)) for tick in ticks])
    del flat["ticklabelstandoff"], flat["title"]["standoff"]
    return flat | {"linecolor": colour("edge"), "showbackground": False, "showspikes": False}
