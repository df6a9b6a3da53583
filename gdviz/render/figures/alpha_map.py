"""What every α does: the iterations that it needs, and the J that it reaches."""

import math

from gdviz.core.verdict import estimate
from gdviz.core.words import counted, show
from gdviz.render.figures.marks import line
from gdviz.render.figures.theme import Json, axis, colour, layout
from gdviz.render.figures.ticks import log_ticks

Outcome = tuple[float, int | None, float]  # α, iterations to converge, and the last J


def alpha_map_figure(
    outcomes: list[Outcome], lowest: float, first_cost: float, iterations: int, limit: float | None
) -> Json:
    alphas = [alpha for alpha, _, _ in outcomes]
    needed = [None if count is None else max(count, 1) for _, count, _ in outcomes]
    known = [count for count in needed if count] or [max(iterations, 1)]
    # A logarithmic axis cannot show a J below 0, so there it shows the height over the lowest.
    base = min(lowest, 0)
    top = 10 * (max(first_cost, lowest) - base) or 1.0
    floor = max(lowest - base, top * 1e-11)
    # A run that has exploded is drawn off the top.
    costs = [min(max(cost - base, floor), 1e6 * top) for _, _, cost in outcomes]
    curve = line("point", 2) | {"mode": "lines+markers", "marker": {"size": 4}, "x": alphas}
    hover = "α = %{x}<br>%{customdata}<extra></extra>"
    counts = [estimate(count) if count else "" for count in needed]
    reached = [f"J = {show(cost)}" for _, _, cost in outcomes]
    figure = layout(
        xaxis=log_axis("Learning rate α", alphas[0], alphas[-1], anchor="y2"),
        yaxis=log_axis("Iterations needed", min(known), max(known), domain=[0.54, 1]),
        yaxis2=log_axis(
            f"J{' − lowest' * (base < 0)} after {iterations:,}", floor, top, domain=[0, 0.46]
        ),
        dragmode=False,
    )
    about = "Iterations to converge, and the cost reached, against α."
    if any(needed):
        best = alphas[needed.index(min(known))]
        about += f" Quickest is α = {show(best)}, with {estimate(min(known))}."
    else:
        about += f" No α is seen to converge within {counted(iterations, 'iteration')}."
    if limit:
        about += f" Past α = {show(limit)} runs diverge."
        cliff = {"type": "rect", "yref": "paper", "x0": limit, "x1": 10 * limit, "y0": 0, "y1": 1}
        shade = {"fillcolor": colour("bad"), "opacity": 0.13, "line": {"width": 0}}
        figure["shapes"] = [cliff | shade]
        where = {"x": math.log10(limit), "xanchor": "left", "y": 0.5, "yref": "paper"}
        words = {"text": "diverges", "textangle": -90, "font": {"color": colour("bad")}}
        figure["annotations"] = [where | words | {"showarrow": False}]
    return {
        "data": [
            curve | {"y": needed, "customdata": counts, "hovertemplate": hover},
            curve | {"y": costs, "customdata": reached, "hovertemplate": hover, "yaxis": "y2"},
        ],
        "layout": figure,
        "about": about,
    }


def log_axis(title: str, low: float, high: float, **more: object) -> Json:
    ends = math.log10(low) - 0.3, math.log10(high) + 0.3
    return axis(title, ends, type="log", **more) | log_ticks(*ends)
