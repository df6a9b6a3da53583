"""The α slider: its stops and marks, and the run at every stop."""

from itertools import takewhile

import numpy as np

from gdviz.core.descent import loop_time
from gdviz.core.remedies import Advice, by_trials, offer
from gdviz.core.run import Run, has_closed_form, runs_at
from gdviz.core.tuning import rank, stops
from gdviz.core.words import exact, show
from gdviz.render.figures.alpha_map import alpha_map_figure
from gdviz.render.figures.packing import TEN_DIGITS
from gdviz.render.figures.stage import Stage
from gdviz.render.figures.theme import Json
from gdviz.render.scene.frames import COARSE, frames_of, grid
from gdviz.render.scene.tracks import remedies, track
from gdviz.state.experiment import Experiment

SWEEP_TIME = 700_000  # microseconds that the loop may take for one sweep
BETWEEN = 12  # more values of α, tried between the two stops around the limit
SWEEP_NUMBERS = 110_000  # that it may send


def slider(experiment: Experiment) -> Json:
    problem, method = experiment.problem, experiment.settings.method
    bowl, marks = problem.bowl, {}
    if bowl and method.is_plain(problem.count):
        marks = {"zigzag": bowl.alpha_limit / 2, "fastest": bowl.fastest_alpha}
    if limit := experiment.run.limit:
        marks["limit"] = limit
    facts = {name: show(marks[name]) for name in ("limit", "fastest") if name in marks}
    if facts.get("fastest", "") == facts.get("limit"):
        facts["fastest"] = "just under the limit"
    return {
        "stops": [exact(alpha) for alpha in stops(problem, method)],
        "marks": marks,
        "is_measured": not marks,
        "facts": facts | ({"condition": show(bowl.condition, 3)} if bowl else {}),
    }


def affordable_stops(experiment: Experiment, share: float) -> list[float]:
    """All the stops, or evenly fewer where they would take too long to work out or to send."""
    problem, method = experiment.problem, experiment.settings.method
    alphas = stops(problem, method)
    numbers = len(grid(method.iterations, COARSE)) * (problem.size + 6)
    room = min(len(alphas), int(SWEEP_NUMBERS / max(numbers, 1)))
    if not has_closed_form(problem, method):
        while room and method.iterations * loop_time(problem, method, room) > share * SWEEP_TIME:
            room -= 1
    return [alphas[len(alphas) * (2 * index + 1) // (2 * room)] for index in range(room)]


def first_lost(runs: list[Run]) -> int:
    """The index from which all the runs diverge."""
    return len(runs) - len(list(takewhile(lambda run: run.status == "diverged", reversed(runs))))


def measured_marks(runs: list[Run], share: float) -> Json:
    """With no theory, from the runs: the quickest, and the first from which all diverge."""
    arrived = [run for run in runs if run.status == "converged" and run.diagnosis.needed]
    marks = {"fastest": min(arrived, key=rank).method.alpha} if arrived else {}
    if not 0 < (lost := first_lost(runs)) < len(runs):
        return marks
    safe, limit = runs[lost - 1], runs[lost].method.alpha
    problem, method = safe.problem, safe.method
    if method.iterations * loop_time(problem, method, BETWEEN) < share * SWEEP_TIME / 3:
        alphas = np.geomspace(method.alpha, limit, BETWEEN + 2)[1:-1].tolist()
        limit = [*alphas, limit][first_lost(list(runs_at(problem, method, alphas)))]
    return marks | {"limit": limit}


def among(runs: list[Run]) -> Advice:
    """A file can only move its slider, so there the cure is the best of the stops."""
    if arrived := [run for run in runs if run.diagnosis.has_arrived]:
        method = min(arrived, key=rank).method
        return Advice((offer("", method.but(tolerance=None), {"alpha": method.alpha}),))
    return Advice(note="No α on this slider converges.")


def sweep(experiment: Experiment, stage: Stage, for_file: bool) -> tuple[Json, list[Run]]:
    """The runs that let the slider answer without Python, and what is learned from them."""
    share = 1 / 3 if for_file else 1  # a file has two sweeps to make in one request
    problem, method, limit = experiment.problem, experiment.settings.method, experiment.run.limit
    alphas = affordable_stops(experiment, share)
    runs = list(runs_at(problem, method, alphas)) if alphas else []
    found: Json = {
        "runs": [track(run, stage, frames_of(run, stage, COARSE), TEN_DIGITS) for run in runs],
        "map": None,
    }
    if len(runs) > 1:
        outcomes = [(r.method.alpha, r.diagnosis.needed, float(r.final[-1])) for r in runs]
        first_cost = float(problem.cost(problem.start_of(method)))
        found["map"] = alpha_map_figure(
            outcomes, problem.floor, first_cost, method.iterations, limit
        )
    if not limit:
        found["marks"] = measured_marks(runs, share)
    if not has_closed_form(problem, method):
        # The exported run is a stop of its own.
        advice = among([*runs, experiment.run]) if for_file else by_trials(problem, method)
        found |= {"remedies": remedies(advice), "advice": advice.note}
    return found, runs
