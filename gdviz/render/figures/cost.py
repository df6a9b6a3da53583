"""J against iteration, or each θ against iteration. The axes may be linear or logarithmic."""

import math

import numpy as np

from gdviz.core.arrays import Array
from gdviz.core.problem import Problem
from gdviz.core.words import show
from gdviz.render.figures.marks import MARKS, still
from gdviz.render.figures.plane import theta_columns
from gdviz.render.figures.stage import Stage
from gdviz.render.figures.theme import Json, axis, colour, layout
from gdviz.render.figures.ticks import listed, log_ticks, round_ticks, short
from gdviz.render.figures.window import Range, padded

ZERO_ON_LOG_AXIS = 0.5  # where iteration 0 is drawn
DEPTH = 1e-10  # how far down a logarithmic axis follows J, as a part of its top


def cost_figure(stage: Stage, deepest: float = 0) -> Json:
    """`deepest` is as far down as a logarithmic axis need go."""
    problem = stage.problem
    lowest = min(problem.floor, stage.highest)
    span = (
        max(stage.highest - lowest, stage.peak - lowest, 0.02 * abs(lowest))
        or problem.height
        or 1.0
    )
    top = lowest + span
    bottom = 0.0 if 0 <= lowest < 2 * span else lowest
    linear = axis("Cost J", (bottom - 0.15 * (top - bottom), top + 0.2 * (top - bottom)))
    figure: Json = over_time(stage) | {
        "subject": "cost",
        "title": "Cost per iteration",
        "options": ["log_x", "thetas"],
        "data": [],
        "paths": [{"columns": ["iteration", "cost"]}],
        "about": "The cost at each iteration.",
        "answer": "",
    }
    figure["layout"]["yaxis"] = linear
    if stage.has_held_out:
        held = {"columns": ["iteration", "held_cost"], "style": "held", "name": "held-out points"}
        figure["paths"].append(held)
    floor = max(deepest or lowest, DEPTH * top)
    is_cut = floor > lowest
    if lowest >= 0:
        figure["options"].append("log_y")
        figure["floors"]["log_y"] = floor = power_under(floor) if is_cut else floor
        figure["switches"]["log_y"] = [{}, {"yaxis": log_axis(floor, top, is_cut)}]
    if problem.minimum:
        is_zero = abs(lowest) < 1e-15 * problem.height  # only rounding keeps it from being exact
        how = "possible" if problem.region is None else "known"
        words = f"lowest {how} J = {show(0 if is_zero else lowest)}"
        is_off = lowest >= 0 and floor > lowest
        figure["data"] = across(stage, lowest, words, {"log_y": False} if is_off else {})
        meta = {"answer": True, "switches": {"log_y": True}}
        figure["remarks"] = [{"text": f"{words}, below this axis", "meta": meta}] * is_off
        figure["answer"] = f"The {words}."
    return figure


def power_under(value: float) -> float:
    return float(10.0 ** math.floor(math.log10(value)))


def deepest_with_held_out(stage: Stage, thetas: Array) -> float:
    """The two curves part far above a J_min near 0, and the held-out one may dip under J_min."""
    assert stage.film
    costs = stage.problem.cost(thetas), stage.film.problem.held_out_cost(thetas)
    return power_under(max(float(np.min(costs)), 1e-300))


def log_axis(floor: float, top: float, is_cut: bool) -> Json:
    """A cost under the floor is drawn on it, so the tick there says so."""
    room = 0.1 * math.log10(top / floor) + 0.02
    ends = math.log10(floor) - room, math.log10(top) + 1.5 * room
    ticks = log_ticks(*ends)
    if is_cut:
        kept = [tick for tick in ticks["tickvals"] if math.log10(tick / floor) > room]
        ticks = listed([floor, *kept], [f"≤{short(floor, 1)}", *map(short, kept)])
    return axis("Cost J (log scale)", ends, type="log", exponentformat="e") | ticks


def thetas_figure(stage: Stage, span: Range) -> Json:
    problem, columns = stage.problem, theta_columns(stage.problem)
    figure = over_time(stage)
    figure["layout"]["yaxis"] = axis("Value" + " (scaled x)" * problem.is_scaled, span)
    figure["layout"]["yaxis"] |= {
        "zeroline": True,
        "zerolinecolor": MARKS["best"]["line"]["color"],
        "zerolinewidth": 0.5,
    }
    best = problem.minimum.theta[problem.free] if problem.minimum else np.zeros(0)
    ends = np.full(len(best), float(max(stage.iterations, 1)))
    return figure | {
        "subject": "thetas",
        "title": "Each parameter per iteration",
        "options": ["log_x", "thetas"],
        "data": [still(MARKS["local"], ends, best, label="best values", answer=True)]
        * bool(len(best)),
        "paths": [
            {
                "columns": ["iteration", columns[j]],
                "style": "thin",
                "name": name_of(problem, j),
                "color": colour(f"run-{j % 6}"),
            }
            for j in problem.free
        ],
        "about": "The value of each parameter at each iteration.",
        "answer": "",
    }


def name_of(problem: Problem, parameter: int) -> str:
    """With its feature, while there is room."""
    role = problem.role_of(parameter)
    return role if problem.size <= 8 and len(role) <= 24 else problem.names[parameter]


def span_of_thetas(stage: Stage, thetas: Array) -> Range:
    """Room for the run, and for the best values unless they would flatten it."""
    free, seen = stage.problem.free, np.vstack([thetas, stage.starts])
    if len(free) > 2 and 0 < 3 * abs(seen[:, 1:]).max() < abs(seen[:, 0]).max():
        free = [j for j in free if j]  # the intercept would flatten the weights, so it may leave
    values = seen[:, free].ravel()
    if stage.problem.minimum:
        best = stage.problem.minimum.theta[free]
        values = np.append(values, best[abs(best) <= 8 * abs(values).max()])
    low, high = padded(values)
    ticks = round_ticks(2 * low - high, 2 * high - low, 40)  # round, so that it seldom changes
    return max(t for t in ticks if t <= low), min(t for t in ticks if t >= high)


def across(stage: Stage, height: float, label: str, switches: Json) -> list[Json]:
    """A level line, once for each kind of iteration axis."""
    last = max(stage.iterations, 1)
    return [
        still(
            MARKS["best"],
            [first, last],
            [height] * 2,
            label=label,
            answer=True,
            switches=switches | {"log_x": is_log},
        )
        for is_log, first in ((False, 0), (True, ZERO_ON_LOG_AXIS))
    ]


def over_time(stage: Stage) -> Json:
    """What both figures share. With `per_epoch`, the ticks count epochs."""
    last, unit = max(stage.iterations, 1), stage.per_epoch or 1
    title = "Epoch" if stage.per_epoch else "Iteration"
    linear = axis(title, (-0.03 * last, 1.03 * last))
    if stage.per_epoch or last < 10:
        evenly = round_ticks(0, last / unit, 6, finest=1 / unit)
        linear |= listed([at * unit for at in evenly], list(map(short, evenly)))
    powers = [10.0**power for power in range(-6, 7) if 1 <= 10.0**power * unit <= last]
    ends = math.log10(ZERO_ON_LOG_AXIS), math.log10(last)
    room = 0.03 * (ends[1] - ends[0])
    log = axis(f"{title} (log scale)", (ends[0] - room, ends[1] + room), type="log")
    log |= listed([ZERO_ON_LOG_AXIS, *(at * unit for at in powers)], ["0", *map(short, powers)])
    return {
        "layout": layout(),
        "switches": {"log_x": [{"xaxis": linear}, {"xaxis": log}]},
        "floors": {"log_x": ZERO_ON_LOG_AXIS},
    }
