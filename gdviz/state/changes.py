"""What each control does to an experiment, and what the page should make of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from gdviz.core.method import Scale
from gdviz.core.parameters import BadValue
from gdviz.core.tuning import rescaling
from gdviz.problems.choice import unused_by
from gdviz.state import comparing, editing, link, reviewing, switching
from gdviz.state.experiment import Experiment
from gdviz.state.opening import Lessons, experiment_from, with_suited_alpha
from gdviz.state.presets import COURSES
from gdviz.state.settings import FRAMING, GENERATOR, OWN, Settings, defaults_for, settings_from

# Settings as text, or {"action": name} with that action's own arguments.
Change = Mapping[str, str]

MODEL = {"function", "model", "degree"}


def apply(experiment: Experiment, change: Change, lessons: Lessons) -> Experiment:
    old, after = experiment.settings, changed_by(experiment, change, lessons)
    if old.lesson and not after.settings.lesson:  # its page's framing goes with it
        page = settings_from(page_view(old.lesson, old.page, lessons))
        usual = switching.picked(Settings(), *FRAMING)
        return after.but(**usual | users_framing(after.settings, page))
    return after


def changed_by(experiment: Experiment, change: Change, lessons: Lessons) -> Experiment:
    if "action" in change:
        return ACTIONS[change["action"]](experiment, change)
    settings = experiment.settings
    given = {name: link.read(name, text) for name, text in change.items() if name != "xy"}
    if given.get("lesson") or "page" in given:
        return lesson_page(experiment, {"lesson": settings.lesson} | given, lessons)
    if "data" in given:
        return switching.with_data(experiment, given, change.get("xy", ""))
    if "lesson" in given:
        given["page"] = 1
    if any(given[name] != getattr(settings, name) for name in MODEL & given.keys()):
        return switching.with_model(experiment, given)
    if given.get("scale", settings.scale) != settings.scale:
        if given.keys() == {"scale"}:
            return switch_scale(experiment, given["scale"])
        given = {"equal": bool(given["scale"]), "zoom": ""} | given
    if given.get("fix", settings.fix) != settings.fix:
        given["zoom"] = ""
    changed = switching.without_unused(settings.but(**given), given)
    if given.keys() & {"loss", "l1"}:  # each step may now have to be worked out
        return switching.opened(changed, experiment.dataset, experiment.on_page)
    after = Experiment.of(changed, experiment.dataset, experiment.on_page)
    return with_own_alpha(after) if "optimizer" in given and "alpha" not in given else after


def lesson_page(experiment: Experiment, given: dict[str, Any], lessons: Lessons) -> Experiment:
    """The page's own view, with whatever else is given, and the user's framing and symbols."""
    settings = experiment.settings
    view = page_view(given["lesson"], given.get("page", 1), lessons)
    old = settings_from(page_view(settings.lesson, settings.page, lessons))
    new = settings_from(view)
    kept = users_framing(settings, old)
    kept["hide"] = tuple(dict.fromkeys([*kept["hide"], *new.hide]))
    if not (new.names or new.is_typed or settings.names == old.names):
        kept |= {n: v for n, v in switching.convention(settings).items() if n == "names"}
    return experiment_from(view | kept | given, "", lessons, experiment.on_page)


def page_view(lesson: str | None, page: int, lessons: Lessons) -> dict[str, Any]:
    return lessons.settings_of(lesson, page) if lesson else {}


def users_framing(settings: Settings, page: Settings) -> dict[str, Any]:
    """The framing that does not come from this page of a lesson. Each page hides its answers."""
    framing = switching.picked(settings, *FRAMING)
    hidden = tuple(name for name in settings.hide if name not in (*page.hide, "answers"))
    return {n: v for n, v in framing.items() if v != getattr(page, n)} | {"hide": hidden}


def with_own_alpha(experiment: Experiment) -> Experiment:
    """An α that is right for one method or scale means nothing for another, so start afresh."""
    if switching.is_as_brought(experiment.settings):
        return experiment.but(alpha=defaults_for(vars(experiment.settings)).alpha)
    return with_suited_alpha(experiment)


def switch_scale(experiment: Experiment, scale: Scale | None = None) -> Experiment:
    """To this scaling, or else on or off."""
    scale = not experiment.settings.scale if scale is None else scale
    switched = experiment.but(scale=scale)  # refused if x cannot be scaled
    changes = rescaling(experiment.problem, experiment.settings.method, scale)
    return with_own_alpha(switched.but(**changes, equal=bool(scale), zoom=""))


def compare_scaling(experiment: Experiment, _: Change) -> Experiment:
    both = [experiment.settings.method, switch_scale(experiment).settings.method]
    scaled, raw = sorted(both, key=lambda method: not method.scale)
    return comparing.compared(experiment, scaled, [raw])


def follow_course(experiment: Experiment, change: Change) -> Experiment:
    """α stays, so that one sees what the same α does under another convention."""
    if not (course := COURSES.get(change["name"])):
        raise BadValue("loss", f"The course must be one of {', '.join(COURSES)}")
    unused = unused_by(experiment.settings)
    given = {name: value for name, value in course.settings.items() if name not in unused}
    settings = switching.without_unused(experiment.settings.but(**given), given)
    return Experiment.of(settings, experiment.dataset, experiment.on_page)


ACTIONS: dict[str, Callable[[Experiment, Change], Experiment]] = {
    "pin": comparing.pin,
    "unpin": comparing.unpin,
    "rates": comparing.compare_rates,
    "scaling": compare_scaling,
    "race": comparing.race,
    "point": editing.edit_point,
    "restore": editing.restore_data,
    "problem": lambda experiment, change: switching.with_problem(experiment, change["name"]),
    "course": follow_course,
    "review": reviewing.review_path,
    "resample": lambda experiment, _: experiment.but(seed=(experiment.settings.seed + 1) % 2**32),
}


@dataclass(frozen=True)
class Effects:
    replays: bool  # playback starts again
    new_picture: bool  # the axes of the old one mean nothing now
    leaves_work: bool  # Back should return to the view before


def effects(before: Experiment, after: Experiment, change: Change) -> Effects:
    if after is before:  # it was refused
        return Effects(replays=False, new_picture=False, leaves_work=False)
    old, new, action = before.settings, after.settings, change.get("action")
    turns_page = not action and bool(change.get("lesson") or "page" in change)
    is_other_data = (
        turns_page or action in ("problem", "review") or (not action and "data" in change)
    )
    is_other_model = any(getattr(old, name) != getattr(new, name) for name in MODEL)
    is_replaced = is_other_data or is_other_model
    usual = defaults_for({"data": old.data})
    is_generated_anew = any(getattr(old, n) != getattr(usual, n) for n in (*GENERATOR, "seed"))
    had_work = old.data == OWN or bool(old.pins) or is_generated_anew
    return Effects(
        replays=is_replaced or action in ("rates", "scaling", "race"),
        new_picture=is_replaced
        or (old.scale, old.fix, old.plane) != (new.scale, new.fix, new.plane),
        leaves_work=(is_replaced and had_work)
        or (turns_page and (old.lesson, old.page) != (new.lesson, new.page)),
    )
