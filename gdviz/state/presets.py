"""The problem menu, and the conventions of well-known courses."""

from dataclasses import dataclass
from typing import Any

from gdviz.data.builtin import BUILTIN
from gdviz.problems.objective import LINE, LOGISTIC, Objective
from gdviz.problems.presets import FUNCTIONS, MODELS
from gdviz.state.settings import Settings


@dataclass(frozen=True)
class Entry:
    label: str
    group: str
    what: dict[str, Any]  # the settings that make it this problem
    example: dict[str, Any]  # data and settings that show it well
    width: int | None = None  # the inputs that other data must have to stand in: 1, or 2 for more


LINES, CURVES, CLASSES, SURFACES = "Lines", "Curves and several inputs", "Two classes", "Functions"

PROBLEMS = {
    "line": Entry("Fit a line", LINES, {}, {"data": "centred"}, 1),
    "huber": Entry("Huber loss", LINES, {"loss": "huber"}, {"data": "outlier"}),
    "mae": Entry("Absolute error", LINES, {"loss": "mae"}, {"data": "outlier", "alpha": 0.05}),
    "ridge": Entry(
        "Ridge penalty", LINES, {"l2": 1}, {"data": "iris", "alpha": 0.05, "iterations": 600}
    ),
    "lasso": Entry(
        "Lasso penalty", LINES, {"l1": 0.3}, {"data": "iris", "alpha": 0.05, "iterations": 600}
    ),
    "several": Entry("Several inputs", CURVES, {}, {"data": "cars"}, 2),
    "polynomial": Entry("Polynomial", CURVES, {"degree": 3, "scale": True}, {"data": "bend"}),
    "sine": Entry(MODELS["sine"].label, CURVES, {"model": "sine"}, {"data": "wave"}),
    "gabor": Entry(MODELS["gabor"].label, CURVES, {"model": "gabor"}, {"data": "gabor"}),
    "model": Entry(
        "Type a model…",
        CURVES,
        {"model": "a*x*exp(-b*x^2)", "theta0": 0.5, "theta1": 0.5},
        {"data": "bend", "alpha": 3, "iterations": 500},
    ),
    "logistic": Entry("Logistic regression", CLASSES, {"model": LOGISTIC}, {"data": "species"}, 1),
    "boundary": Entry("A boundary", CLASSES, {"model": LOGISTIC}, {"data": "flowers"}, 2),
    **{
        name: Entry(each.label, SURFACES, {"function": name}, {})
        for name, each in FUNCTIONS.items()
    },
    "function": Entry(
        "Type a function…",
        SURFACES,
        {"function": "x^2 + x*y + 2*y^2"},
        {"theta0": -2.5, "theta1": 2, "alpha": 0.1, "iterations": 50},
    ),
}


def problem_of(objective: Objective, width: int) -> str:
    """The entry of the menu that describes these settings, on data with so many inputs."""
    if objective.function:
        return objective.function if objective.function in FUNCTIONS else "function"
    if objective.model == LOGISTIC:
        return "logistic" if width == 1 else "boundary"
    if objective.model != LINE:
        return objective.model if objective.model in MODELS else "model"
    marks = {"polynomial": objective.degree > 1}
    marks |= {"lasso": objective.l1 > 0, "ridge": objective.l2 > 0, objective.loss: True}
    marks["several"] = width > 1
    return next((name for name in marks if marks[name] and name in PROBLEMS), "line")


def suited_data(objective: Objective) -> list[str]:
    """The built-in sets that this kind of model can be fitted to."""
    if objective.function:
        return []
    return [
        name
        for name, each in BUILTIN.items()
        if bool(each.classes) == (objective.model == LOGISTIC)
        and (len(each.names) == 2 or not objective.is_typed)
        and (objective.is_typed or each.defaults.get("model") not in MODELS)
    ]


@dataclass(frozen=True)
class Course:
    label: str
    loss: str
    names: tuple[str, ...] = ()
    rate_name: str = "alpha"
    cost_name: str = "j"

    @property
    def settings(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "label"}


COURSES = {
    "classic": Course("Ng’s original course", "half-mse"),
    "ng": Course("Ng’s Machine Learning Specialization", "half-mse", ("b", "w")),
    "google": Course("Google’s Crash Course", "mse", ("b", "w")),
    "geron": Course("Géron’s Hands-On Machine Learning", "mse", rate_name="eta"),
    "pytorch": Course("PyTorch’s MSELoss", "mse", ("bias", "weight")),
    "prince": Course("Prince’s Understanding Deep Learning", "sse", ("φ₀", "φ₁"), cost_name="l"),
    "sum": Course("A plain sum of squares", "sse", ("β₀", "β₁")),
}


def course_of(settings: Settings) -> str | None:
    def is_followed(course: Course) -> bool:
        return all(getattr(settings, name) == value for name, value in course.settings.items())

    return next((name for name, course in COURSES.items() if is_followed(course)), None)
