"""A run as the player takes it: packed frames, and the words that go with them."""

import base64

import numpy as np

from gdviz.core.arrays import Indices
from gdviz.core.batches import members
from gdviz.core.method import Method, Scale
from gdviz.core.optimizers import OPTIMIZERS
from gdviz.core.outcomes import Kind
from gdviz.core.remedies import Advice, advice_for
from gdviz.core.run import Run, has_closed_form
from gdviz.core.verdict import estimated
from gdviz.core.words import counted, exact, show
from gdviz.render.figures.packing import ALL_DIGITS, coarse, pack, shortened
from gdviz.render.figures.stage import Stage
from gdviz.render.figures.theme import Json
from gdviz.render.scene.columns import columns_of
from gdviz.render.scene.notes import notes_of
from gdviz.state import link
from gdviz.state.settings import RULES

GUEST = "Your loop"
SCALINGS: dict[Scale, str] = {False: "raw", True: "scaled", "minmax": "min–max scaled"}
EXACT = ("iteration", "theta", "cost", "h")  # the beginnings of columns' names


def track(
    run: Run, stage: Stage, frames: Indices, size: int = ALL_DIGITS, is_pinned: bool = False
) -> Json:
    with np.errstate(all="ignore"):  # a diverging run ends at the edge of what floats can hold
        columns = columns_of(run, stage, frames)
        notes = notes_of(run, stage, columns, is_pinned)
    if size < ALL_DIGITS:  # the readout's ten digits are those in the data's units
        columns |= {n: shortened(c) for n, c in columns.items() if not n.startswith(EXACT)}
    film = None
    if stage.film and not stage.film.is_linear:
        weights, basis = stage.film.factorised(run.at(frames, stage.problem)[0])
        names = [f"weight{k}" for k in range(len(basis))]
        film = {"weights": names, "basis": pack(coarse(basis), 4), "spans": stage.film.box}
        columns |= dict(zip(names, coarse(weights).T, strict=True))
    needed = run.diagnosis.needed
    never = run.status == "diverged" or run.diagnosis.kind is Kind.BOUNCING
    return {
        "alpha": exact(run.method.alpha),
        "label": label(run),
        "status": run.status,
        "kind": run.kind,
        "needed": needed,
        "needs": estimated(needed) if needed is not None else "never" if never else "unknown",
        "columns": list(columns),
        "frames": pack(np.array(list(columns.values())), size),
        "film": film,
        "notes": notes,
    } | ({} if is_pinned else verdict(run))


def verdict(run: Run) -> Json:
    """Remedies that take trials come with the slider's runs, so that a typed α need not wait."""
    if run.diagnosis.kind is Kind.TROUGH and run.problem.size == 2:
        add = {"label": "Add a point at another x", "change": {"tool": "points"}}
        return {"message": run.message, "remedies": [add]}
    if not (run.diagnosis.has_arrived or has_closed_form(run.problem, run.method)):
        return {"message": run.message, "remedies": None}
    advice = advice_for(run)
    return {"message": f"{run.message} {advice.note}".strip(), "remedies": remedies(advice)}


def remedies(advice: Advice) -> list[Json]:
    return [
        {"label": each.label, "change": {n: link.write(n, v) for n, v in each.changes.items()}}
        for each in advice.remedies
    ]


def label(run: Run) -> list[tuple[str, bool]]:
    """Each part of a run's name, and whether to show it even where all the runs share it."""
    method, optimizer = run.method, OPTIMIZERS[run.method.optimizer]
    shuffle = ("batch_size", "seed") if method.batch_size else ()
    unusual = [
        f"{RULES[name].label.lower()} {exact(getattr(method, name))}"
        for name in (*shuffle, "decay", "tolerance", *optimizer.constants)
        if getattr(method, name) != getattr(Method, name)
    ] + ["in order"] * bool(method.batch_size and not method.shuffle)
    start = [show(each, 3) for each in run.problem.start_of(method)]
    return [
        (optimizer.label, method.optimizer != "gd"),
        (f"α = {exact(method.alpha)}", True),
        (SCALINGS[method.scale], bool(method.scale)),
        (f"from ({', '.join(start[:4] + ['…'] * (len(start) > 4))})", False),
        (counted(method.iterations, "iteration"), False),
        (", ".join(unusual), True),
    ]


def batch_masks(stage: Stage, method: Method, frames: Indices) -> Json | None:
    """For each frame, one bit for each drawn point: is it in the batch of the next step?"""
    film, count, shown = stage.film, stage.problem.count, stage.dataset.shown_rows
    size = method.batch_of(count)
    if size is None or film is None:
        return None
    place = np.full(stage.dataset.count, len(shown))  # the last column takes undrawn ones
    place[shown] = np.arange(len(shown))
    place = np.delete(place, film.problem.inputs.held_out)
    masks = np.zeros((len(frames), len(shown) + 1), dtype=bool)
    for mask, rows in zip(masks, members(count, size, method, frames.tolist()), strict=True):
        mask[place[rows]] = True
    bits = np.packbits(masks[:, :-1], axis=1, bitorder="little")
    return {"iterations": frames.tolist(), "bits": base64.b64encode(bits.tobytes()).decode()}
