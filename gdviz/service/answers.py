"""The view that a request describes, and what a change makes of it."""

from dataclasses import asdict

from gdviz.core.parameters import BadValue
from gdviz.data.packing import pack
from gdviz.lessons.model import Library
from gdviz.render.letters import lettered
from gdviz.render.page.panel import panel_words
from gdviz.service.lesson import lesson_panel
from gdviz.service.messages import (
    Extras,
    Json,
    SweepReply,
    SweepRequest,
    Texts,
    View,
    ViewReply,
    ViewRequest,
)
from gdviz.service.picture import picture, slider_runs
from gdviz.service.review import review_panel
from gdviz.service.worked import worked_step
from gdviz.state import link
from gdviz.state.changes import apply, effects
from gdviz.state.experiment import Experiment
from gdviz.state.opening import default_texts, open_link
from gdviz.state.settings import OWN


def opened(view: View, lessons: Library) -> tuple[Experiment, link.Errors]:
    return open_link(view["values"], view.get("xy", ""), lessons, on_page=True)


def answer_view(request: ViewRequest, lessons: Library) -> ViewReply:
    """A change that is refused leaves the view as it was."""
    if "link" in request:
        request = request | {"values": request["values"] | link.split(request["link"])[0]}
    before, errors = opened(request, lessons)
    after, extras = before, request.get("extras", Extras()).copy()
    if change := request.get("change"):
        try:
            after = apply(before, change, lessons)
        except BadValue as error:
            is_typed = len(change) == 1 and "action" not in change
            errors[next(iter(change)) if is_typed else error.name] = str(error)
    done = effects(before, after, change or {})
    if done.new_picture:
        extras.pop("hold", None)  # those axes were for another picture
    reply = ViewReply(
        values=link.write_all(after.settings),
        errors=lettered(errors, after.settings),
        effects=asdict(done),
        shown=describe(after, lessons, request.get("have", {}), extras),
    )
    if after.settings.data != OWN:
        reply["xy"] = ""
    elif after.dataset is not before.dataset or not request.get("xy"):  # a lesson may bring it
        reply["xy"] = pack(after.dataset)
    return reply


def answer_sweep(request: SweepRequest, lessons: Library) -> SweepReply:
    return {"sweep": slider_runs(opened(request, lessons)[0])}


def describe(experiment: Experiment, lessons: Library, have: Texts, extras: Extras) -> Json:
    shown: Json = {"defaults": default_texts(experiment.settings, lessons)}

    shown |= picture(experiment, have, extras)

    shown |= panel_words(experiment)

    is_worked = experiment.settings.tool in ("step", "check")
    shown["worked"] = worked_step(experiment, extras.get("check")) if is_worked else None

    shown["review"] = review_panel(experiment)

    is_right = bool(shown["worked"] and shown["worked"]["is_right"])
    shown["lesson"] = lesson_panel(experiment, lessons, is_right)

    return lettered(shown, experiment.settings)
