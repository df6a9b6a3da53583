"""Every setting, with its default, bounds and label. Controls, links and options come from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gdviz.core.method import MAX_ITERATIONS, Method
from gdviz.core.parameters import parameter, rules_of
from gdviz.data.builtin import BUILTIN
from gdviz.problems.choice import unused_by
from gdviz.problems.objective import LINE, Objective
from gdviz.problems.presets import FUNCTIONS

OWN = "own"
END = MAX_ITERATIONS  # as a step: the last iteration, however many there are
MAX_PINS = 5

PANELS = {
    "fit": "Data and fit line",
    "surface": "Cost surface",
    "contour": "Contours and path",
    "cost": "Cost per iteration",
}
CONTROLS = {
    "alpha": "Learning rate",
    "iterations": "Iterations",
    "scale": "Scale x",
    "verdict": "Verdict",
    "play": "Play bar",
    "readout": "Readout",
    "answers": "Answers",
}
TOOLS = {
    "map": "α map",
    "compare": "Compare",
    "step": "This step",
    "check": "Check my step",
    "predict": "Predict",
    "points": "Edit points",
    "table": "Your data",
    "review": "Check my loop",
}
GENERATOR = ("points", "intercept", "slope", "noise", "x_mean", "x_sd")
BIG = 1e20
RATE_LETTERS = {"alpha": "α", "eta": "η", "gamma": "γ"}
COST_LETTERS = {"j": "J", "l": "L", "f": "f"}


@dataclass(frozen=True)
class Settings(Method, Objective):
    data: str = parameter("centred", str, "Data", choices=(*BUILTIN, OWN))
    points: int = parameter(100, int, "Points", 1, 1_000_000)
    intercept: float = parameter(0.43, float, "True intercept", -BIG, BIG)
    slope: float = parameter(0.22, float, "True slope", -BIG, BIG)
    noise: float = parameter(0.03, float, "Noise", 0, BIG)
    x_mean: float = parameter(0.0, float, "Mean of x", -BIG, BIG)
    x_sd: float = parameter(0.6, float, "Spread of x", 0, BIG)

    pins: tuple[Method, ...] = parameter((), tuple, "Pinned runs", help="alpha:0.1;alpha:0.3")
    # As typed, since only the data tells whether 2021 is a number or a date.
    predict: str = parameter("", str, "Predict at x", help="3.5;7")

    path: str = parameter("", str, "Your loop", help="its history of θ, for a review")

    step: int | None = parameter(None, int, "Step", 0, END, help="open paused here, or at end")
    speed: float = parameter(1.0, float, "Speed", 0.1, 10)
    residuals: bool = parameter(False, bool, "Errors")
    equal: bool = parameter(False, bool, "True shape")
    log_x: bool | None = parameter(None, bool, "Log steps", help="by default, where it helps")
    log_y: bool = parameter(False, bool, "Log J")
    epochs: bool = parameter(False, bool, "Count in epochs")
    field: bool = parameter(False, bool, "Slopes", help="draw the gradient field")
    basins: bool = parameter(False, bool, "Endings", help="colour each start by where it ends")
    thetas: bool = parameter(False, bool, "Parameters", help="plot each θ in place of J")
    plane: str | None = parameter(None, str, "Plane", help="two parameters, like 1,2, or path")
    zoom: str = parameter("", str, "Zoom", help="figure:left:right:bottom:top, parted by ;")
    camera: tuple[float, ...] = parameter((), tuple, "Camera", help="eye x;y;z, then centre")

    embed: bool = parameter(False, bool, "Embed")
    present: bool = parameter(False, bool, "Present", help="the layout for a projector")
    panels: tuple[str, ...] = parameter(tuple(PANELS), tuple, "Panels", choices=PANELS)
    hide: tuple[str, ...] = parameter((), tuple, "Hidden controls", choices=CONTROLS)
    theme: str = parameter("auto", str, "Theme", choices=("auto", "light", "dark"))
    rate_name: str = parameter("alpha", str, "Letter for the rate", choices=RATE_LETTERS)
    cost_name: str = parameter("j", str, "Letter for the cost", choices=COST_LETTERS)
    tool: str | None = parameter(None, str, "Tool", choices=TOOLS)
    lesson: str | None = parameter(None, str, "Lesson")
    page: int = parameter(1, int, "Lesson page", 1, 1000)

    @property
    def method(self) -> Method:
        return self.part(Method)

    @property
    def objective(self) -> Objective:
        return self.part(Objective)

    @property
    def letters(self) -> dict[str, str]:
        """What is written in the place of α and of J, where that is another letter."""
        chosen = {"α": RATE_LETTERS[self.rate_name], "J": COST_LETTERS[self.cost_name]}
        return {usual: letter for usual, letter in chosen.items() if letter != usual}

    @property
    def is_generated(self) -> bool:
        return not self.function and self.data != OWN and BUILTIN[self.data].columns is None


RULES = rules_of(Settings)

# How a page is set up, as opposed to what it shows. New data or a lesson leaves these alone.
FRAMING = ("embed", "present", "panels", "hide", "theme", "speed", "rate_name", "cost_name")


def usual_data(model: str) -> str:
    """The data of a link that names a model and no data."""
    suited = (name for name, each in BUILTIN.items() if each.defaults.get("model") == model)
    return Settings.data if model == LINE else next(suited, "wave")


def defaults_for(given: Mapping[str, Any]) -> Settings:
    """A data set or a named function brings its own, and a round bowl is drawn with equal axes."""
    data = given.get("data") or usual_data(given.get("model", LINE))
    if function := given.get("function"):
        brought = FUNCTIONS[function].defaults if function in FUNCTIONS else {}
        return Settings().but(**brought, equal=True)
    brought = BUILTIN[data].defaults if data != OWN else {}
    unused = unused_by(Objective(model=given.get("model", brought.get("model", LINE))))
    defaults = Settings(data=data).but(**{n: v for n, v in brought.items() if n not in unused})
    return defaults.but(equal=bool(given.get("scale", defaults.scale)))


def settings_from(given: Mapping[str, Any]) -> Settings:
    return defaults_for(given).but(**given)
