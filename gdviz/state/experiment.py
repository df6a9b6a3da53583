"""Settings with their data, problem and runs: all that is needed to work out what is shown."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from gdviz.core.arrays import Array
from gdviz.core.method import Method
from gdviz.core.parameters import BadValue
from gdviz.core.problem import Problem
from gdviz.core.run import Run, run_of
from gdviz.data import builtin
from gdviz.data.dataset import NO_DATA, Dataset
from gdviz.problems.choice import check_method, check_used, problem_for
from gdviz.state import limits
from gdviz.state.limits import NeedsAllPoints
from gdviz.state.predictions import places_in
from gdviz.state.settings import GENERATOR, OWN, RULES, Settings

if TYPE_CHECKING:
    from gdviz.mistakes.review import Review

__all__ = ["Experiment", "NeedsAllPoints"]


@dataclass(frozen=True, eq=False)
class Experiment:
    settings: Settings
    dataset: Dataset  # `NO_DATA` for a function
    problem: Problem  # as the current run descends it, which sets the figures' coordinates
    on_page: bool = False  # where the limits on work are lower
    own_loop: "Review | None" = None  # from Python, in place of the setting `path`
    known_runs: dict[Method, Run] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, settings: Settings, own: Dataset | None = None, on_page: bool = False) -> Self:
        """Raises `BadValue` for settings that make no sense together, or are past a limit."""
        check_used(settings)
        check_letters(settings)
        dataset, methods = dataset_for(settings, own), [settings.method, *settings.pins]
        if on_page:
            limits.check_page_data(settings, methods, dataset)
        if dataset.is_sample and limits.why_all_points(settings, methods, dataset.count):
            raise NeedsAllPoints if on_page else BadValue("data", "This link has only a sample")
        problem = problem_for(settings, None if settings.function else dataset)
        if on_page:
            limits.check_page_work(problem, methods)
        for order, method in enumerate(methods):
            try:
                check_method(settings, problem, method)
                limits.check_work(problem, method)
            except BadValue as error:
                raise BadValue("pins" if order else error.name, str(error)) from None
        if settings.plane not in (None, "path") and max(plane_of(settings)) >= problem.size:
            raise BadValue("plane", f"Plane: the parameters go from 0 to {problem.size - 1}")
        places_in(settings.predict, dataset)
        return cls(settings, dataset, problem.seen_by(settings.method), on_page)

    def but(self, **changes: Any) -> "Experiment":
        changed = Experiment.of(self.settings.but(**changes), self.dataset, self.on_page)
        return replace(changed, own_loop=self.own_loop)

    def run_with(self, method: Method) -> Run:
        # In Python 3.11 a cached_property has one lock for all objects, with which one visitor's
        # long run would hold up every other visitor.
        if method not in self.known_runs:
            self.known_runs[method] = run_of(self.problem, method)
        return self.known_runs[method]

    @property
    def run(self) -> Run:
        return self.run_with(self.settings.method)

    @property
    def pinned(self) -> list[Run]:
        return [self.run_with(pin) for pin in self.settings.pins]

    @cached_property
    def review(self) -> "Review | None":
        """Raises ValueError if the path does not suit this problem."""
        if self.own_loop or not self.settings.path:
            return self.own_loop
        from gdviz.mistakes.packing import check_page_work, unpack_path  # few views need these
        from gdviz.mistakes.review import Review

        history, alpha = unpack_path(self.settings.path)
        if self.on_page:
            check_page_work(history, len(self.dataset.y))
        return Review(self.problem, self.settings.method, history, alpha)

    @cached_property
    def guest(self) -> Run | None:
        """The path of someone's own loop, drawn beside the runs."""
        with suppress(ValueError):  # the review's panel says why
            if self.review:
                return self.review.run_on(self.problem)
        return None

    @property
    def methods(self) -> list[Method]:
        return [self.settings.method, *self.settings.pins]

    @property
    def needs_all_points(self) -> bool:
        return bool(limits.why_all_points(self.settings, self.methods, self.dataset.count))

    @property
    def problem_key(self) -> object:
        """Equal for equal problems in the same letters. Its `repr` is the same in every process."""
        region = None if self.problem.region is None else self.problem.region.tolist()
        settings = self.settings
        posed = settings.objective, settings.scale, self.problem.fixed, region
        return self.dataset.identity, *posed, *settings.letters.values()

    @cached_property
    def predict_at(self) -> Array:
        """A row for each place in `predict`."""
        return places_in(self.settings.predict, self.dataset)


def check_letters(settings: Settings) -> None:
    for usual, letter in settings.letters.items():
        if taken := {usual, letter} & {*settings.names}:
            name = "rate_name" if usual == "α" else "cost_name"
            raise BadValue(name, f"“{min(taken)}” names a parameter, so this letter must stay")


def plane_of(settings: Settings) -> list[int]:
    return [int(index) for index in (settings.plane or "").split(",")]


def dataset_for(settings: Settings, own: Dataset | None) -> Dataset:
    generator = {name: getattr(settings, name) for name in GENERATOR}
    if settings.is_generated:
        try:
            return builtin.generate(settings.data, settings.seed, **generator)
        except ValueError as error:
            raise BadValue("x_sd" if str(error).startswith("x") else "noise", str(error)) from None
    if settings.function and settings.data != Settings.data:
        raise BadValue("function", "A function is descended with no data: give one or the other")
    for name, value in generator.items():
        if value != getattr(Settings, name):
            raise BadValue(name, f"{RULES[name].label} applies to generated data only")
    if settings.function:
        return NO_DATA
    if settings.data != OWN:
        return builtin.load(settings.data)
    if own is None or own is NO_DATA:
        raise BadValue("data", "This link does not carry its data. Load the file again")
    return own
