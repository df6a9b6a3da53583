"""The step at the playhead: worked out, or held against the student's answer."""

import numpy as np

from gdviz.mistakes.check import Judgement, judge
from gdviz.mistakes.step import step_from
from gdviz.mistakes.working import working_of
from gdviz.render.page.render import render
from gdviz.render.scene.frames import playhead
from gdviz.service.messages import Json
from gdviz.state import link
from gdviz.state.experiment import Experiment


def worked_step(experiment: Experiment, typed: list[str] | None) -> Json:
    settings = experiment.settings
    iteration = playhead(settings.step, experiment.run.last)
    with np.errstate(all="ignore"):  # The last step of a diverging run overflows.
        step = step_from(experiment.run, iteration)
        judged = judge(step, typed) if typed else Judgement("")
        html = render(
            "worked.html",
            step=step,
            names=step.problem.names,
            direction=step.direction(step.gradient),
            working=working_of(step),
            iteration=iteration,
            is_question=settings.tool == "check",
        )
    texts = link.write_all(settings.but(**judged.changes)) if judged.changes else {}
    return {
        "iteration": iteration,
        "alpha": settings.alpha,
        "html": html,
        "boxes": [[j, step.problem.names[j]] for j in step.problem.free],
        # With more parameters the contours are a slice, in which the gradient does not lie.
        "gradient": step.gradient if len(step.problem.free) == step.problem.size == 2 else None,
        "is_right": judged.is_right,
        "response": judged.response,
        "switch": {name: texts[name] for name in judged.changes} or None,
    }
