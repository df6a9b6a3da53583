"""The player as one HTML file that needs no server."""

import base64
import gzip
from contextlib import suppress
from functools import cache
from urllib.parse import urlencode

import numpy as np

from gdviz.core.parameters import BadValue
from gdviz.core.words import exact
from gdviz.render.figures.stage import Stage
from gdviz.render.figures.theme import Json
from gdviz.render.letters import lettered
from gdviz.render.page.assets import plotly_name, plotly_script, script
from gdviz.render.page.panel import panel_words
from gdviz.render.page.render import render_page, to_json
from gdviz.render.scene.frames import around
from gdviz.render.scene.parts import DENSE_PINS, scene, sweep_part
from gdviz.render.still import still_svg
from gdviz.state import link
from gdviz.state.changes import switch_scale
from gdviz.state.experiment import Experiment
from gdviz.state.settings import FRAMING

# With no server to ask, the exported run holds every one of its first iterations.
EVERY_ITERATION_TO = 5000
WITH_BATCHES_TO = 300  # each frame also lists its batch
ROOM_FOR_VIEWS = 400_000  # bytes, which leaves the whole file under 1.4 MB
NO_LESSONS = (
    "An exported file cannot carry a lesson, which needs Python to check the answers. "
    "Close the lesson to export its view alone, or publish it with `gdviz site`"
)


def export_page(experiment: Experiment, shared_plotly: bool = False) -> str:
    """With `shared_plotly`, the page loads plotly.js from the file `plotly_name()` beside it."""
    settings = experiment.settings
    if settings.lesson:
        raise BadValue("lesson", NO_LESSONS)
    dense = DENSE_PINS if settings.pins else EVERY_ITERATION_TO  # all runs step together
    if settings.batch_of(experiment.problem.count):
        dense = WITH_BATCHES_TO
    views = [contents(experiment, dense, have={})]
    if "scale" not in settings.hide:
        with suppress(BadValue):  # identical x cannot be scaled
            have = {name: part["key"] for name, part in views[0]["parts"].items()}
            views.append(contents(switch_scale(experiment), 0, have))
    views = within_room(views)
    hide = settings.hide if len(views) == 2 else (*settings.hide, "scale")
    for view in views:
        view["values"] |= {"embed": "1", "tool": "", "hide": link.write("hide", hide)}
    framing = {name: views[0]["values"][name] for name in FRAMING}
    return render_page(
        "export.html",
        {"views": packed(to_json(views))},
        link=urlencode(framing),
        still=None if "answers" in hide else still_of(experiment),
        player=packed_player(),
        plotly=None if shared_plotly else packed_plotly(),
        plotly_name=plotly_name(),
    )


def within_room(views: list[Json]) -> list[Json]:
    """Sliders give up every second stop, and at last the other scaling goes."""
    for view in 2 * views[::-1]:
        if fits(views):
            return views
        view["sweep"]["runs"] = view["sweep"]["runs"][::2]
    return views if fits(views) else views[:1]


def fits(views: list[Json]) -> bool:
    return len(packed(to_json(views))) <= ROOM_FOR_VIEWS


def still_of(experiment: Experiment) -> dict[str, str]:
    """What shows where scripts cannot run."""
    verdict = f"α = {exact(experiment.settings.alpha)}. {experiment.run.message}"
    return {
        "picture": base64.b64encode(still_svg(experiment).encode()).decode(),
        "verdict": lettered(verdict, experiment.settings),
    }


def packed(text: str) -> str:
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()


@cache
def packed_player() -> str:
    return packed(script("export"))


@cache
def packed_plotly() -> str:
    return packed(plotly_script())


def contents(experiment: Experiment, dense: int, have: dict[str, str]) -> Json:
    stage = Stage.of(experiment)
    also = np.concatenate(
        [np.arange(dense + 1), around(experiment.settings.step, experiment.run.last)]
    )
    shown = scene(experiment, stage, also, have)
    sweep = sweep_part(experiment, stage, for_file=True)
    words = lettered(shown | panel_words(experiment) | {"sweep": sweep}, experiment.settings)
    return words | {"values": link.write_all(experiment.settings)}
