"""Which figure stands in each of the four places, and what it depends on."""

from collections.abc import Callable

from gdviz.render.figures.basin_map import with_basins
from gdviz.render.figures.contour import contour_figure
from gdviz.render.figures.cost import (
    cost_figure,
    deepest_with_held_out,
    span_of_thetas,
    thetas_figure,
)
from gdviz.render.figures.fit import fit_figure
from gdviz.render.figures.parabola import parabola_figure
from gdviz.render.figures.stage import Stage, sampled
from gdviz.render.figures.surface import places_in_view, surface_figure
from gdviz.render.figures.theme import Json
from gdviz.state.experiment import Experiment

Recipe = tuple[object, Callable[[], Json]]  # all that a part depends on, and how to make it

ABSENT: Recipe = (None, lambda: {"absent": True})


def figure_recipes(experiment: Experiment, stage: Stage) -> dict[str, Recipe]:
    settings, run, film = experiment.settings, experiment.run, stage.film
    in_time = stage.identity, stage.highest, stage.peak, stage.iterations, stage.per_epoch
    in_depth = stage.view, stage.highest, places_in_view(stage)
    recipes: dict[str, Recipe] = {
        "fit": ((stage.identity, film.box), lambda: fit_figure(stage)) if film else ABSENT,
        "surface": (in_depth, lambda: surface_figure(stage)),
        "contour": (stage.view, lambda: contour_figure(stage)),
        "cost": (in_time, lambda: cost_figure(stage)),
    }
    if len(stage.plane.axes) == 1:
        recipes["contour"] = (stage.view, stage.highest), lambda: parabola_figure(stage)
        recipes["surface"] = ABSENT
    elif settings.basins and stage.problem.size == 2 and not stage.is_wide:
        method = settings.method
        recipes["contour"] = (
            (stage.view, method.but(theta0=0, theta1=0), settings.equal),
            lambda: with_basins(contour_figure(stage), stage, method, settings.equal),
        )
    if not (settings.thetas or stage.has_held_out):
        return recipes
    seen = stage.starts if run.status == "diverged" else run.at(sampled(run), stage.problem)[0]
    if settings.thetas:
        span = span_of_thetas(stage, seen)
        recipes["cost"] = (in_time, span), lambda: thetas_figure(stage, span)
    else:
        deepest = deepest_with_held_out(stage, seen)
        recipes["cost"] = (in_time, deepest), lambda: cost_figure(stage, deepest)
    return recipes
