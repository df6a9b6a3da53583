"""What the figures are drawn from. The ranges do not depend on α, so they hold still for it."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import numpy as np

from gdviz.core.arrays import Array, Indices
from gdviz.core.batches import steps_per_epoch
from gdviz.core.problem import Problem
from gdviz.core.run import Run
from gdviz.core.words import rounded
from gdviz.data.dataset import Dataset
from gdviz.render.figures.film import Film, film_for
from gdviz.render.figures.plane import Plane
from gdviz.render.figures.window import Box, contains, opened_out, overshoots, window_for
from gdviz.state.experiment import Experiment, plane_of

HIGHEST_PEAK = 30  # times the first J; past that, even a run that returns is shown swinging out
LOOKED_AT = 400  # iterations of a run, to see where it goes


@dataclass(frozen=True, eq=False)
class Stage:
    problem: Problem  # as the current run descends it: scaled, if that run scales x
    identity: object  # of the problem and its data
    dataset: Dataset
    film: Film | None  # what the data figure shows, if there is data
    plane: Plane
    window: Box  # on the plane
    starts: Array  # of all the runs
    highest: float  # the highest J that must be in view
    iterations: int
    per_epoch: int | None  # set if the cost figure counts epochs
    predict: Array  # the inputs at which to predict, a row each
    peak: float = -math.inf  # a higher J, for the cost figure alone
    is_wide: bool = False

    @classmethod
    def of(cls, experiment: Experiment, held: tuple[Box, Box] | None = None) -> Self:
        """While something is dragged, the `held` boxes stay for as long as all fits inside."""
        settings, problem, runs = experiment.settings, experiment.problem, runs_of(experiment)
        starts = np.vstack([run.at(np.array([0]), problem)[0] for run in runs])
        centre = centre_of(problem, starts[0])
        plane = plane_for(experiment, centre)
        film = film_for(
            problem, experiment.dataset, starts[0], experiment.predict_at, held and held[0]
        )
        window = window_for(problem, plane, centre, starts)
        in_view = plane.place(np.vstack([centre, starts]))
        if held and len(held[1]) == len(window) and contains(held[1], in_view):
            window = held[1]
        size = settings.batch_of(problem.count)
        return cls(
            problem,
            experiment.problem_key,
            experiment.dataset,
            film,
            plane,
            window,
            starts,
            highest=max(float(run.at(np.array([0]))[1][0]) for run in runs),
            iterations=max(run.method.iterations for run in runs),
            per_epoch=steps_per_epoch(problem.count, size) if size and settings.epochs else None,
            predict=experiment.predict_at,
        )

    @property
    def view(self) -> object:
        """All that the contours depend on."""
        return self.identity, self.plane.key, self.window

    @property
    def has_held_out(self) -> bool:
        return bool(self.film and len(self.film.problem.inputs.held_out))

    def opened_for(self, run: Run) -> Self | None:
        """With room for the run's end and peak, or for its first overshoots if they grow."""
        iterations = sampled(run)
        thetas, costs = run.at(iterations, self.problem)
        low = min(self.problem.floor, self.highest)
        stays_near = costs.max() - low <= HIGHEST_PEAK * (self.highest - low)
        if stays_near and run.kind not in ("diverging", "risen"):
            return self.with_end(run, thetas, float(costs.max()))
        opened = self.with_overshoots(iterations, thetas, costs)
        if run.status == "diverged":
            return opened
        return replace(opened or self, iterations=self.iterations, peak=float(costs.max()))

    def overshoots(self, thetas: Array) -> int:
        return overshoots(self.plane.place(thetas), self.window, self.problem.region is not None)

    def with_end(self, run: Run, thetas: Array, peak: float) -> Self | None:
        opened, low = self, min(self.problem.floor, self.highest)
        if peak - low > 1.15 * (self.highest - low):
            opened = replace(opened, peak=low + rounded(peak - low, 2, math.ceil))
        if len(self.starts) == 1 and run.last < self.iterations / 3:  # alone, and stopped early
            opened = replace(opened, iterations=run.last)
        places = self.plane.place(thetas)
        if self.problem.region is None and not contains(self.window, places[-1]):
            opened = replace(opened, window=opened_out(self.window, places) or self.window)
        return None if opened is self else opened

    def with_overshoots(self, iterations: Indices, thetas: Array, costs: Array) -> Self | None:
        kept = slice(self.overshoots(thetas) + 1)
        iterations, thetas, costs = iterations[kept], thetas[kept], costs[kept]
        window = opened_out(self.window, self.plane.place(thetas))
        if not window and costs.max() <= self.highest:
            return None
        return replace(
            self,
            film=self.film and self.film.around(thetas[: max(len(thetas) - 1, 2)]),
            window=window or self.window,
            starts=np.vstack([self.starts, thetas]),
            highest=max(self.highest, float(costs.max())),
            iterations=min(int(1.1 * iterations[-1]) + 1, self.iterations),
            is_wide=True,
        )


def runs_of(experiment: Experiment) -> list[Run]:
    return [experiment.run, *experiment.pinned, *filter(None, [experiment.guest])]


def sampled(run: Run) -> Indices:
    """The first iterations, and then ever fewer."""
    later = np.geomspace(1, max(run.last, 1), LOOKED_AT).round().astype(np.intp)
    return np.unique(np.append(0, later).clip(0, run.last))


def centre_of(problem: Problem, start: Array) -> Array:
    """The minimum. With none, a place in the direction in which runs head off."""
    if problem.minimum:
        return problem.minimum.theta
    return heading_of(problem) if problem.with_a_minimum() else start


@lru_cache(maxsize=4)
def heading_of(problem: Problem) -> Array:
    other = problem.with_a_minimum()
    assert other and other[1].minimum
    return 1.5 * other[1].minimum.theta


def plane_for(experiment: Experiment, centre: Array) -> Plane:
    run, wanted = experiment.run, experiment.settings.plane
    free = run.problem.free
    if len(free) <= 2:
        return Plane.of_parameters(tuple(free), centre)
    if wanted == "path":
        thetas, costs = run.at(sampled(run), run.problem)
        return Plane.of_path(thetas[costs <= 1e6 * abs(costs[0])], centre, free)
    pair = tuple(plane_of(experiment.settings)) if wanted else ()
    if not pair or not {*pair} <= {*free}:
        pair = telling_pair(run.problem, centre)
    return Plane.of_parameters(pair, centre)


def telling_pair(problem: Problem, centre: Array) -> tuple[int, ...]:
    """The two weights that matter most: J rises furthest if either is put back to 0."""
    rises = problem.cost(centre * (1 - np.eye(problem.size)[1:]))
    return tuple(sorted((1 + np.argsort(-rises, kind="stable")[:2]).tolist()))
