"""Runs as a notebook shows them, alone or compared."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from gdviz.hosts.python.runs import Run
from gdviz.render.export import export_page, still_of
from gdviz.render.page.render import render
from gdviz.state import link
from gdviz.state.experiment import Experiment
from gdviz.state.settings import MAX_PINS

Names = str | Iterable[str]


@dataclass(frozen=True, repr=False)
class Comparison:
    """Runs in one player, which is how a notebook displays it."""

    experiment: Experiment

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write the player as one HTML file that needs no server."""
        Path(path).write_text(export_page(self.experiment), encoding="utf-8")

    def _repr_html_(self) -> str:
        """The player; and for a notebook that takes it out, a still picture and the verdicts."""
        experiment, settings = self.experiment, self.experiment.settings
        return render(
            "notebook.html",
            page=export_page(experiment),
            still=None if "answers" in settings.hide else still_of(experiment)["picture"],
            verdicts=verdicts(experiment),
            height=620 if len(settings.panels) > 2 else 440,
        )

    def __repr__(self) -> str:
        return "\n".join(verdicts(self.experiment))


def compare(*runs: Run, panels: Names = (), hide: Names = ()) -> Comparison:
    """Up to six runs on the same data and cost. The slider and the verdict are the first one's.

    `panels` chooses among fit, surface, contour and cost, and `hide` among the controls.
    """
    if not 1 <= len(runs) <= MAX_PINS + 1:
        raise ValueError(f"compare takes 1 to {MAX_PINS + 1} runs, not {len(runs)}")
    if others := [run for run in runs if not isinstance(run, Run)]:
        raise ValueError(
            f"compare takes runs from descend or minimize, not a {type(others[0]).__name__}"
            + (". For a list of them, write compare(*runs)" if isinstance(others[0], list) else "")
        )
    first, *pinned = runs
    chosen = {
        name: link.read(name, given if isinstance(given, str) else ",".join(map(str, given)))
        for name, given in (("panels", panels), ("hide", hide))
    }
    alone = first.experiment()
    settings = alone.settings.but(pins=tuple(run.method for run in pinned), **chosen)
    experiment = replace(alone, settings=settings)
    for number, run in enumerate(pinned, 2):
        check_same_problem(first, run, number)
    # Two Python functions cannot be told apart by name, but their runs can.
    for number, (run, again) in enumerate(zip(pinned, experiment.pinned, strict=True), 2):
        if not np.allclose(run.theta, again.theta, rtol=1e-9, atol=0, equal_nan=True):
            raise ValueError(f"Run {number} descends another surface than the first")
    return Comparison(experiment)


def check_same_problem(first: Run, run: Run, number: int) -> None:
    differing = [
        name
        for name, value in vars(run.objective).items()
        if name != "names" and value != getattr(first.objective, name)
    ]
    if not all(np.array_equal(*(getattr(r.dataset, n) for r in (first, run))) for n in "xy"):
        differing.append("data")
    if differing:
        raise ValueError(
            f"Runs can be compared on one surface only, and run {number} differs from the first "
            f"in its {' and '.join(differing)}"
        )


def verdicts(experiment: Experiment) -> list[str]:
    runs = [experiment.run, *experiment.pinned]
    if len(runs) == 1:
        return [runs[0].message]
    return [f"{link.write('pins', run.method).replace(',', ', ')} — {run.message}" for run in runs]
