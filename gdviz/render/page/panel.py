"""What the side panel says about the view. Its words fill the elements that name them."""

import math

import numpy as np

from gdviz.core.method import Method
from gdviz.core.optimizers import OPTIMIZERS
from gdviz.core.words import counted, exact, rounded, show
from gdviz.data.builtin import BUILTIN
from gdviz.data.dataset import Dataset
from gdviz.data.dates import date_text
from gdviz.problems.fit import Fit
from gdviz.problems.linear import LinearFit
from gdviz.problems.objective import Objective
from gdviz.problems.points import input_symbols
from gdviz.render.figures.theme import Json
from gdviz.render.page.controls import controls, traits
from gdviz.render.page.glossary import GLOSSARY
from gdviz.render.page.maths import typeset
from gdviz.state.experiment import Experiment
from gdviz.state.settings import OWN, RULES, Settings

ROUND = 2  # a bowl up to this many times as long as it is wide


def panel_words(experiment: Experiment) -> Json:
    settings, problem = experiment.settings, experiment.problem
    first, *others = problem.names
    says = {
        "about-data": about(experiment),
        "credit": experiment.dataset.credit,
        "footnote": footnote(experiment),
        "remarks": " ".join(problem.remarks),
        "method": method_summary(settings) or "plain gradient descent",
        "update": f"With g the gradient, a step is −α·d: {OPTIMIZERS[settings.optimizer].formula}",
        "rate": "α",
        "cost": "J",
        "theta0": first,
        "theta1": others[0] if others else "",
        "theta2": " to ".join(dict.fromkeys(others[1:2] + others[1:][-1:])),
        "other-starts": "; ".join("0" for _ in others[1:]),
    }
    return {
        "traits": traits(experiment),
        "controls": controls(experiment),
        "says": says | meanings(experiment) | prediction_words(experiment),
        "typeset": formulas(experiment),
        "predictions": predictions(experiment),
    }


def formulas(experiment: Experiment) -> dict[str, str]:
    problem = experiment.problem
    if not isinstance(problem, Fit):
        return {"model": "", "cost": str(typeset(problem.formula))}
    labels: tuple[tuple[str, str], ...] = ()
    if isinstance(problem, LinearFit) and problem.size == 2:
        labels = tuple(zip(problem.names, ("intercept", "slope"), strict=True))
    return {
        "model": str(typeset(problem.hypothesis, labels=labels)),
        "cost": str(typeset(problem.formula, stacks=True)),
    }


def meanings(experiment: Experiment) -> dict[str, str]:
    """The glossary's sentences that depend on the problem."""
    problem, dataset = experiment.problem, experiment.dataset
    model, cost = GLOSSARY["h"].sentence, GLOSSARY["cost"].sentence
    roles = [
        f"{name} is a parameter, which gradient descent adjusts." for name in problem.names[:2]
    ]
    if not isinstance(problem, Fit):
        model = "Where the run is now."
        cost = "The function's value, which gradient descent tries to make as low as it can."
    elif isinstance(problem, LinearFit):
        unit = "standard unit" if problem.is_scaled else "unit"
        total = "the score" if problem.labels else "the prediction"
        roles = [
            f"The intercept: {total} where {'scaled ' * problem.is_scaled}x is 0.",
            f"The slope: how much {total} rises with each {unit} of {dataset.x_names[0]}.",
        ]
        if problem.labels:
            model = f"The chance of {higher_label(experiment)}: σ squeezes the score into 0 to 1."
    if isinstance(problem, Fit):
        is_penalised = experiment.settings.is_penalised
        cost = (
            f"{problem.loss.label}{', plus a penalty' if is_penalised else ''}: "
            f"how badly the model fits the m = {counted(problem.count, 'point')}."
        )
    terms = {"h": model, "cost": cost, "theta0": roles[0], "theta1": roles[-1]}
    return {f"term-{name}": sentence for name, sentence in terms.items()}


def higher_label(experiment: Experiment) -> str:
    dataset = experiment.dataset
    return dataset.classes[1] if dataset.classes else f"y = {show(dataset.shown.y.max())}"


def about(experiment: Experiment) -> str:
    settings, dataset = experiment.settings, experiment.dataset
    if settings.function:
        return ""
    if settings.data == OWN:
        against = f" against {dataset.x_name}" if dataset.width == 1 else ""
        what = f"Your data: {dataset.y_name}{against}."
    else:  # the generator's own controls say what its points are
        what = "" if settings.data == Settings.data else BUILTIN[settings.data].about
    if dataset.width > 1 and dataset.x_names != (symbols := input_symbols(dataset.width)):
        named = map(" is ".join, zip(symbols, dataset.x_names, strict=True))
        what += f" {', '.join(named)}."
    return f"{what} {shape(experiment)}".strip()


def shape(experiment: Experiment) -> str:
    """From the cost's own curvature, so that it is true of any data and scaling."""
    problem = experiment.problem
    if not problem.bowl or problem.size != 2 or problem.fixed is not None:
        return ""
    if not problem.bowl.is_unique:
        return "The cost is a trough, with no single lowest point."
    ratio = math.sqrt(problem.bowl.condition)
    if ratio < ROUND:
        return "The cost is a nearly round bowl."
    return f"The cost is a valley, {show(rounded(ratio, 2))} times as long as it is wide."


def method_summary(settings: Settings) -> str:
    """Whatever is set in the Method panel."""
    optimizer = OPTIMIZERS[settings.optimizer]
    parts = [optimizer.label] if settings.optimizer != Method.optimizer else []
    if settings.batch_size:
        parts.append(
            f"batches of {show(settings.batch_size)}{'' if settings.shuffle else ' in order'}"
        )
    for name in (*optimizer.constants, "decay", "tolerance", "seed"):
        if (value := getattr(settings, name)) != getattr(Method, name):
            symbol = RULES[name].label.split()[-1] if name in optimizer.constants else name
            parts.append(f"{symbol} {exact(value)}")
    return ", ".join(parts + ["in epochs"] * settings.epochs)


def footnote(experiment: Experiment) -> str:
    """For a layout with no side panel: what is not as usual."""
    settings, problem = experiment.settings, experiment.problem
    parts = []
    if settings.objective != Objective():
        parts = [problem.hypothesis] if isinstance(problem, Fit) else []
        parts.append(problem.formula)
    return " · ".join(filter(None, (*parts, method_summary(settings))))


def prediction_words(experiment: Experiment) -> dict[str, str]:
    dataset = experiment.dataset
    if experiment.settings.function:
        return {"predict-help": "", "predict-at": ""}
    example = place_text(dataset, dataset.shown.x[len(dataset.shown.x) // 2], 4)
    asked = f"Type {dataset.x_name}, such as {example}. Put a semicolon between several."
    if isinstance(experiment.problem, Fit) and experiment.problem.labels:
        asked += f" The answer is the chance of {higher_label(experiment)}."
    return {"predict-help": asked, "predict-at": dataset.x_name if dataset.width == 1 else "Inputs"}


def place_text(dataset: Dataset, place: np.ndarray, digits: int = 10) -> str:
    """As it could be typed."""
    texts = [f"{value:.{digits}g}" for value in place]
    for index in np.flatnonzero(dataset.x_dates):
        texts[index] = date_text(place[index])
    return ", ".join(texts)


def predictions(experiment: Experiment) -> list[tuple[str, str]]:
    """Each place, and what the best fit predicts there."""
    problem, places = experiment.problem, experiment.predict_at
    if not len(places):
        return []
    best = ["none"] * len(places)
    if problem.minimum:
        best = [show(h, 7) for h in problem.predict(problem.minimum.theta, places).tolist()]
    return [(place_text(experiment.dataset, at), h) for at, h in zip(places, best, strict=True)]
