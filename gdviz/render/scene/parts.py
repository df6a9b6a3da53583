"""The scene in parts. Each has a key, so that what the browser holds is not made again."""

import hashlib
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from gdviz.core.arrays import Indices
from gdviz.core.run import Run
from gdviz.render.figures.packing import TEN_DIGITS
from gdviz.render.figures.recipes import Recipe, figure_recipes
from gdviz.render.figures.stage import Stage, sampled
from gdviz.render.figures.theme import Json
from gdviz.render.scene.columns import readout
from gdviz.render.scene.frames import FINE, NEARBY, around, frames_of
from gdviz.render.scene.slider import slider, sweep
from gdviz.render.scene.tracks import GUEST, batch_masks, label, track
from gdviz.state.experiment import Experiment
from gdviz.state.settings import OWN, PANELS

ELBOW = 0.012  # of a linear axis; a fall of J that is over sooner looks like a wall
DENSE_PINS = 300  # iterations that a pinned run keeps every one of, where there is no Python


def key_of(inputs: object) -> str:
    return hashlib.blake2b(repr(inputs).encode(), digest_size=8).hexdigest()


@lru_cache(maxsize=96)
def kept_figure(name: str, key: str) -> Json:
    """Empty, until the first to need it fills it in. A whole class opens the same problems."""
    return {}


def sweep_key(experiment: Experiment) -> object:
    settings = experiment.settings
    return experiment.problem_key, settings.method.but(alpha=1), settings.predict


def pins_recipe(experiment: Experiment, stage: Stage, also: Indices) -> Recipe:
    """They need the same frames near the playhead as the current run, to be shown beside it."""
    step, guest = experiment.settings.step, experiment.guest
    first = also[also < DENSE_PINS]
    first = first if len(first) > 2 * NEARBY + 1 else first[:0]

    def pinned(run: Run) -> Json:
        frames = frames_of(run, stage, FINE, np.append(first, around(step, run.last)))
        return track(run, stage, frames, TEN_DIGITS, is_pinned=True)

    def make() -> Json:
        runs = [pinned(run) for run in experiment.pinned]
        if guest:
            name = [(GUEST, True)] + [("", False) for _ in label(guest)[1:]]
            runs.append(pinned(guest) | {"label": name, "alpha": "", "is_guest": True})
        return {"runs": runs}

    path = guest and hashlib.blake2b(guest.history.tobytes()).hexdigest()
    has_others = experiment.settings.pins or guest
    near = step if has_others and step is not None and step < stage.iterations else None
    frame = stage.identity, stage.window, stage.film and stage.film.box
    return (has_others and frame, experiment.settings.pins, path, near, len(first)), make


def wide_recipe(experiment: Experiment, stage: Stage, *runs: Run | None) -> Recipe | None:
    """The figures, opened out for the first of these runs that needs it."""
    wide = next(filter(None, (stage.opened_for(run) for run in runs if run)), None)
    if not wide or experiment.settings.tool == "points":  # they are dragged on the usual axes
        return None
    usual = figure_recipes(experiment, stage)
    recipes = {
        n: each for n, each in figure_recipes(experiment, wide).items() if each[0] != usual[n][0]
    }
    keys = {name: key_of(inputs) for name, (inputs, _) in recipes.items()}

    def make() -> Json:
        return {"figures": {n: draw() | {"key": keys[n]} for n, (_, draw) in recipes.items()}}

    return keys, make


def wants_log_axis(run: Run, stage: Stage) -> bool:
    """Only where a linear axis would squeeze the whole fall of J against its left edge."""
    iterations = sampled(run)
    costs = run.at(iterations)[1]
    if run.status == "diverged" or not costs.min() < costs[0]:
        return False
    mostly_down = iterations[np.argmax(costs <= 0.1 * costs[0] + 0.9 * costs.min())]
    return bool(mostly_down < ELBOW * (stage.iterations if len(stage.starts) > 1 else run.last))


def scene(experiment: Experiment, stage: Stage, also: Indices, have: Mapping[str, str]) -> Json:
    """`also` names iterations to send besides the usual frames. Parts in `have` are left out."""
    run = experiment.run
    if experiment.settings.pins:  # only the iterations that they have too can be shown
        also = np.union1d(also[also < DENSE_PINS], around(experiment.settings.step, run.last))
    frames = frames_of(run, stage, FINE, also)
    wide = wide_recipe(experiment, stage, run, experiment.guest)
    recipes = figure_recipes(experiment, stage) | {
        "slider": (sweep_key(experiment), lambda: slider(experiment)),
        "pins": pins_recipe(experiment, stage, also),
        "wide": wide or (None, dict),
    }
    parts = {}
    for name, (inputs, make) in recipes.items():
        if have.get(name) != (key := key_of(inputs)):
            is_shared = name in PANELS and experiment.settings.data != OWN
            part = kept_figure(name, key) if is_shared else {}
            if "key" not in part:
                part |= make() | {"key": key}
            parts[name] = part
    return {
        "parts": parts,
        "run": track(run, stage, frames) | {"wide": wide and key_of(wide[0])},
        "batches": batch_masks(stage, run.method, frames),
        "boxes": [stage.film.box if stage.film else (), stage.window],
        "readout": readout(stage),
        "suggested": {"log_x": wants_log_axis(run, stage)},
    }


def sweep_part(experiment: Experiment, stage: Stage, for_file: bool = False) -> Json:
    """It has the slider's key, which tells the browser that the two belong together.

    A file has nobody to ask for a wider view later.
    """
    found, runs = sweep(experiment, stage, for_file)
    diverging = [index for index, run in enumerate(runs) if run.kind == "diverging"]
    if for_file and diverging:
        wide = wide_recipe(experiment, stage, runs[diverging[len(diverging) // 2]])
        found["wide"] = wide and wide[1]()
        for index in diverging:
            found["runs"][index]["wide"] = "shared"
    return found | {"key": key_of(sweep_key(experiment))}
