"""The figures with a finished run in them, as Plotly's JSON in one theme's colours.

Each figure declares what moves in it. The player draws that at every frame, and this at the last.
"""

import math
from collections.abc import Collection
from typing import Any

import numpy as np

from gdviz.core.arrays import Array
from gdviz.render.figures.film import BOUNDARY, CURVE, GRID, Film
from gdviz.render.figures.marks import MARKS
from gdviz.render.figures.recipes import figure_recipes
from gdviz.render.figures.stage import Stage, runs_of
from gdviz.render.figures.terrain import outline_at
from gdviz.render.figures.theme import PALETTES, Json, colour, paint, plain_text
from gdviz.render.letters import lettered
from gdviz.render.scene.columns import columns_of
from gdviz.render.scene.frames import FINE, frames_of
from gdviz.render.scene.parts import wants_log_axis
from gdviz.render.scene.tracks import GUEST, label
from gdviz.state.experiment import Experiment

STYLES = MARKS["runs"]


def finished_figures(
    experiment: Experiment, theme: str, names: Collection[str] | None = None
) -> dict[str, Json]:
    if theme not in PALETTES:
        raise ValueError(f"theme must be one of {', '.join(PALETTES)}, not {theme!r}")
    runs = runs_of(experiment)
    stage = Stage.of(experiment)
    switches = dict(vars(experiment.settings))
    if switches["log_x"] is None:
        switches["log_x"] = wants_log_axis(experiment.run, stage)
    stage, titles = stage.opened_for(experiment.run) or stage, run_names(experiment)
    with np.errstate(all="ignore"):
        tracks = [columns_of(run, stage, frames_of(run, stage, FINE)) for run in runs]
    figures = {}
    for name, (_, make) in figure_recipes(experiment, stage).items():
        if (names is not None and name not in names) or (figure := make()).get("absent"):
            continue
        layout, data = laid_out(figure, switches)
        for run, columns, style, own in zip(runs, tracks, STYLES, titles, strict=False):
            drawn = []
            if stage.film and "film" in figure:
                theta = run.at(np.array([run.last]), stage.problem)[0][0]
                drawn.append(fitted(stage.film, theta, style) | {"name": "gradient descent"})
            for path in figure.get("paths", []):
                drawn += path_traces(path, columns, style, layout)
            if len(runs) > 1:
                drawn[0] |= {"name": own, "showlegend": True}
            data += drawn
        if "scene" in layout:
            data[1:] = map(in_3d, data[1:])
        figures[name] = paint({"data": data, "layout": layout}, theme)
    return lettered(figures, experiment.settings)


def run_names(experiment: Experiment) -> list[str]:
    runs = experiment.run, *experiment.pinned
    names = [
        ", ".join(text for text, is_needed in label(run) if text and is_needed) for run in runs
    ]
    return ["Right path", *names[1:], GUEST] if experiment.guest else names


def laid_out(figure: Json, switches: dict[str, Any]) -> tuple[Json, list[Json]]:
    """With no player to place labels, a legend names the marks."""
    layout = figure["layout"] | {"title": {"text": plain_text(figure["title"])}, "template": "none"}
    layout |= {"margin": layout["margin"] | {"t": 48}, "showlegend": True}
    for switch, sides in figure.get("switches", {}).items():
        layout |= sides[bool(switches[switch])]
    notes = [each["text"] for each in figure.get("remarks", []) if is_shown(each, switches)]
    if words := "<br>".join(
        plain_text(text, 200) for text in [*notes, figure.get("credit")] if text
    ):
        corner = {"x": 1, "y": 0, "xref": "paper", "yref": "paper", "align": "right"}
        layout["annotations"] = [
            corner | {"text": words, "showarrow": False, "font": {"color": colour("muted")}}
        ]
    data = []
    for trace in (each for each in figure["data"] if is_shown(each, switches)):
        words = trace.get("meta", {}).get("label")
        named = {
            "name": words or trace.get("name"),
            "showlegend": bool(words) and "fill" not in trace,
        }
        data.append(trace | named | {"meta": None})
    return layout, data


def is_shown(part: Json, switches: dict[str, Any]) -> bool:
    needs = part.get("meta", {}).get("switches", {})
    return all(bool(switches[name]) == wanted for name, wanted in needs.items())


def fitted(film: Film, theta: Array, style: dict[str, Json]) -> Json:
    heights = np.nan_to_num(film.heights(theta))
    if film.shape == CURVE:
        return {"x": film.places[:, 0], "y": heights} | style["line"]
    if film.shape == BOUNDARY:
        ticks = [np.linspace(low, high, GRID) for low, high in film.box]
        x, y = outline_at(ticks, heights.reshape(GRID, GRID), 0, film.box)
        return {"x": x, "y": y} | style["line"]
    return {"x": film.across, "y": heights} | style["steps"]


def path_traces(path: Json, columns: dict[str, Array], style: Json, layout: Json) -> list[Json]:
    """As far as the last frame that is in view."""
    axes = [layout.get("scene", layout)[f"{name}axis"] for name in "xyz"[: len(path["columns"])]]
    values, is_seen = {}, True
    for name, wanted, axis in zip("xyz", path["columns"], axes, strict=False):
        if isinstance(wanted, dict):
            blended = [columns[each] for each in wanted["names"]]
            column = wanted["weights"] @ blended + wanted["offset"]
        else:
            column = columns[wanted]
        low, high = axis["range"]
        if axis.get("type") == "log":
            low, high = 10**low, 10**high
            column = np.maximum(
                column, min(axis["tickvals"][0], math.sqrt(low * high)) if name == "x" else low
            )
        slack = 0.15 * (high - low)
        values[name], is_seen = column, is_seen & (column >= low - slack) & (column <= high + slack)
    seen = np.flatnonzero(is_seen)
    last = int(seen[-1]) if len(seen) else 0
    end = "now" if last == len(columns["cost"]) - 1 else "exit"
    spans = {"path": slice(last + 1), "start": slice(1), end: slice(last, last + 1)}
    if "style" in path:
        spans = {path["style"]: spans["path"]}
    return [
        {name: column[span] for name, column in values.items()}
        | style[role]
        | ({"line": style[role]["line"] | {"color": path["color"]}} if "color" in path else {})
        | {"name": path.get("name", role), "showlegend": "name" in path}
        for role, span in spans.items()
    ]


def in_3d(trace: Json) -> Json:
    """WebGL draws markers larger and lines thinner than SVG does."""
    if "marker" in trace:
        trace = trace | {"marker": trace["marker"] | {"size": trace["marker"]["size"] / 2}}
    if "line" in trace:
        trace = trace | {"line": trace["line"] | {"width": trace["line"]["width"] * 2}}
    return trace | {"type": "scatter3d"}
