"""The figures and runs of a reply."""

from gdviz.core.run import has_closed_form
from gdviz.render.figures.stage import Stage
from gdviz.render.letters import lettered
from gdviz.render.scene.frames import around
from gdviz.render.scene.parts import scene, sweep_part
from gdviz.service.messages import Extras, Json, Texts
from gdviz.state.experiment import Experiment


def picture(experiment: Experiment, have: Texts, extras: Extras) -> Json:
    hold = extras.get("hold")
    boxes = hold and tuple(tuple((float(a), float(b)) for a, b in box) for box in hold)
    nearby = around(experiment.settings.step, experiment.run.last)
    return scene(experiment, Stage.of(experiment, boxes), nearby, have)


def slider_runs(experiment: Experiment) -> Json:
    return lettered(sweep_part(experiment, Stage.of(experiment)), experiment.settings)


def is_quick_to_sweep(experiment: Experiment) -> bool:
    """Whether a page can bring the slider's runs along, and not be held up by them."""
    return has_closed_form(experiment.problem, experiment.settings) and experiment.problem.size == 2
