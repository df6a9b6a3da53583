"""What one run points out in the figures, from some iteration on.

A note has `points`, drawn in one of the run's styles, and `text` to place beside them. Both may
name the run's columns.
"""

import numpy as np

from gdviz.core.arrays import Array
from gdviz.core.run import Run
from gdviz.core.words import about, show
from gdviz.data.dates import date_text
from gdviz.render.figures.film import CURVE
from gdviz.render.figures.stage import Stage
from gdviz.render.figures.theme import Json
from gdviz.render.figures.window import in_halves

FAR = 0.1  # half windows from the minimum


def note(figure: str, style: str, points: object, text: str, since: int = 0) -> Json:
    """One that waits for an iteration tells how the run turns out."""
    return {
        "figure": figure,
        "style": style,
        "points": points,
        "text": text,
        "from": since,
        "answer": since > 0,
    }


def notes_of(run: Run, stage: Stage, columns: dict[str, Array], is_pinned: bool) -> list[Json]:
    found = arrival(run)
    if not is_pinned:
        found += [*crawl(run, stage), *dead_end(run, stage)]
        found += [*best_stop(columns), *on_the_curve(stage, columns)]
    return found


def arrival(run: Run) -> list[Json]:
    needed = run.diagnosis.needed
    if run.status != "converged" or not needed:
        return []
    place = [needed, float(run.at(np.array([needed]))[1][0])]
    return [note("cost", "flag", [place], f"converged at {show(needed)}", needed)]


def crawl(run: Run, stage: Stage) -> list[Json]:
    """J looks settled, and the way along the valley is still to go."""
    minimum, needed = stage.problem.minimum, run.diagnosis.needed
    if run.kind != "valley" or not minimum or not needed:
        return []
    ends = stage.plane.place(
        np.vstack([run.at(np.array([run.last]), stage.problem)[0], minimum.theta])
    )
    if abs(np.diff(in_halves(ends, stage.window), axis=0)).max() < FAR:
        return []
    text = f"{about(needed - run.last)} more steps"
    return [note("contour", "to-go", ends.tolist(), text, run.last)]


def dead_end(run: Run, stage: Stage) -> list[Json]:
    if run.kind != "saddle":
        return []
    end = stage.plane.place(run.at(np.array([run.last]), stage.problem)[0])
    return [note("contour", "flag", end.tolist(), "level, but no minimum", max(run.last, 1))]


def best_stop(columns: dict[str, Array]) -> list[Json]:
    if "held_cost" not in columns:
        return []
    costs = columns["held_cost"]
    best = int(costs.argmin())
    if not costs[best] < 0.999 * costs[-1]:
        return []
    at = int(columns["iteration"][best])
    return [note("cost", "flag", [[at, costs[best]]], f"best stop: {show(at)}", max(at, 1))]


def on_the_curve(stage: Stage, columns: dict[str, Array]) -> list[Json]:
    if not stage.film or stage.film.shape != CURVE:
        return []
    found = []
    if "threshold" in columns:
        ends = [["threshold", end] for end in stage.film.box[1]]
        found.append(note("fit", "threshold", ends, "threshold"))
    for k, (x,) in enumerate(stage.predict.tolist()):
        height = f"height{k}" if stage.film.labels else f"h{k}"
        where = date_text(x) if stage.dataset.x_is_date else show(x, 7)
        found.append(note("fit", "prediction", [[x, height]], f"h({where}) = {{h{k}}}"))
    return found
