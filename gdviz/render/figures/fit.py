"""The data, and the best fit to it."""

import math

import numpy as np

from gdviz.core.words import counted, show
from gdviz.data.dates import date_text
from gdviz.problems.fit import Fit
from gdviz.problems.linear import LinearFit
from gdviz.problems.penalties import plain_least_squares
from gdviz.render.figures.film import BOUNDARY, CURVE, DOTS, GRID, Film
from gdviz.render.figures.marks import CLASSES, MARKS, line, still
from gdviz.render.figures.packing import SEVEN_DIGITS, pack
from gdviz.render.figures.plane import theta_columns
from gdviz.render.figures.stage import Stage
from gdviz.render.figures.theme import Json, axis, colour, layout, plain_text, trimmed
from gdviz.render.figures.ticks import date_ticks, listed

CHANCES = (0.01, 0.1, 0.5, 0.9, 0.99)


def fit_figure(stage: Stage) -> Json:
    film, dataset = stage.film, stage.dataset
    assert film
    title, draw = {
        CURVE: (curve_title(film), curve),
        BOUNDARY: ("Data and boundary", boundary),
        DOTS: ("Predicted against actual", dots),
    }[film.shape]
    data, xaxis, yaxis = draw(stage, film)
    moving: Json = {"shape": film.shape, "spans": film.box}
    if film.is_linear:
        basis = film.heights(np.eye(stage.problem.size))
        packed = pack(basis) if film.shape == CURVE else pack(basis, SEVEN_DIGITS)
        moving |= {"weights": theta_columns(stage.problem), "basis": packed}
    if film.shape == BOUNDARY:
        moving["side"] = GRID
    if film.shape == DOTS:
        moving |= {"x": film.across, "held": film.is_held_out.tolist(), "size": point_size(film)}
    return {
        "subject": "fit",
        "title": title,
        "options": ["residuals"] * (film.shape == CURVE),
        "data": data,
        "layout": with_room(layout(xaxis=xaxis, yaxis=yaxis), dataset.credit),
        "film": moving,
        "remarks": [{"text": text} for text in remarks(stage, film)],
        "credit": dataset.credit,
        "about": f"{counted(dataset.count, 'point')} of {dataset.y_name} against {dataset.x_name}."
        + f" {len(film.y):,} of them are drawn." * (len(film.y) < dataset.count),
        "answer": best_in_words(stage),
    }


def with_room(layout: Json, credit: str) -> Json:
    """For ticks that are words, and for a line of credit."""
    layout["margin"]["b"] += 14 * bool(credit)
    longest = max(map(len, layout["yaxis"].get("ticktext", [""])))
    layout["margin"]["l"] = max(layout["margin"]["l"], 28 + 7 * min(longest, 12))
    return layout


def curve_title(film: Film) -> str:
    if film.labels:
        return "Data and sigmoid"
    return "Data and fit line" if len(film.places) == 2 else "Data and fitted curve"


def point_size(film: Film) -> float:
    return 11 if len(film.y) < 20 else 7 if len(film.y) < 400 else 4


def points(film: Film, y: np.ndarray) -> Json:
    """Two classes differ in shape as well as colour, and a point held out is hollow."""
    style: Json = {"color": colour("point"), "size": point_size(film)}
    classes = (film.y == film.labels[1]).astype(int) if film.labels else np.zeros(len(y), int)
    if film.labels:
        style["color"] = [colour(CLASSES[each]) for each in classes]
    if film.labels or film.is_held_out.any():
        kinds = zip(classes, film.is_held_out.tolist(), strict=True)
        style["symbol"] = [("circle", "square")[c] + "-open" * is_out for c, is_out in kinds]
        style["line"] = {"width": 1.4 if film.is_held_out.any() else 0}
    trace = still(
        {"mode": "markers", "marker": style, "opacity": 0.8},
        film.across.copy(),
        y.copy(),
        isSoft=True,
    )
    del trace["hoverinfo"]
    return trace | {"name": "data", "hovertemplate": "%{x:.6~g}, %{y:.6~g}<extra></extra>"}


def input_axis(stage: Stage, film: Film, index: int) -> Json:
    named = axis(stage.dataset.x_names[index], film.box[index])
    return named | date_ticks(*film.box[index]) if is_date(stage, index) else named


def is_date(stage: Stage, index: int) -> bool:
    return any(stage.dataset.x_dates[index : index + 1])


def class_names(stage: Stage, film: Film) -> list[str]:
    assert film.labels
    return [str(name) for name in stage.dataset.classes or map(show, film.labels)]


def curve(stage: Stage, film: Film) -> tuple[list[Json], Json, Json]:
    problem, (low, high) = film.problem, film.box[1]
    data = [points(film, film.y)]
    if is_date(stage, 0):
        data[0]["text"] = [date_text(day) for day in film.x[:, 0].tolist()]
        data[0]["hovertemplate"] = "%{text}, %{y:.6~g}<extra></extra>"

    def best(of: Fit, style: Json, name: str) -> list[Json]:
        if not of.minimum:
            return []
        span = high - low
        heights = np.nan_to_num(film.heights(of.minimum.theta, of), nan=high + 99 * span)
        drawn = trimmed(heights.clip(low - 1e6 * span, high + 1e6 * span), span, 9)
        trace = still(style, film.places[:, 0].copy(), drawn, label=name, answer=True)
        return [trace | {"name": name}]

    plain = plain_least_squares(problem) if isinstance(problem, LinearFit) else None
    fits = best(plain, line("muted", 1.4, "dot"), "least squares") if plain else []
    style = MARKS["best"] | {"opacity": 1 if len(film.places) == 2 else 0.6}
    fits += best(problem, style, "best for this cost" if fits else best_name(film))
    if len(fits) == 2:  # their names go on the outside, where they are furthest apart
        gaps = fits[0]["y"] - fits[1]["y"]
        at = abs(gaps).argmax()
        for trace, gap in zip(fits, (gaps[at], -gaps[at]), strict=True):
            trace["meta"]["beside"] = float(film.places[at, 0]), bool(gap > 0)
    data += fits
    yaxis = axis(plain_name(stage.dataset.y_name), film.box[1])
    if film.labels:
        names = [plain_text(name, 12) for name in class_names(stage, film)]
        yaxis |= listed(
            [film.labels[0], sum(film.labels) / 2, film.labels[1]], [names[0], "½", names[1]]
        )
    return data, input_axis(stage, film, 0), yaxis


def plain_name(name: str) -> str:
    return name if len(name) <= 30 else name[:29] + "…"


def best_name(film: Film) -> str:
    if film.problem.region is not None:
        return "best known fit"
    return "best line" if len(film.places) == 2 else "best fit"


def boundary(stage: Stage, film: Film) -> tuple[list[Json], Json, Json]:
    yaxis = input_axis(stage, film, 1)
    yaxis["title"]["text"] = plain_text(stage.dataset.x_names[1], 30)
    data = [points(film, film.x[:, 1])]
    for value, name, ink in zip(film.labels or (), class_names(stage, film), CLASSES, strict=True):
        own, others = film.x[film.y == value], film.x[film.y != value]
        # The name stands by a point of its class that is far from the other class.
        apart = abs((own[:200, None] - others[:200]) / np.ptp(film.box, axis=1))
        gaps = apart.max(axis=2).min(axis=1)
        x, y = own[np.argsort(-gaps)[:12]].T.copy()
        unseen = {"mode": "markers", "marker": {"size": 1, "color": colour(ink)}}
        data.append(still(unseen, x, y, label=name[:24], ink=ink, isSoft=True))
    return data, input_axis(stage, film, 0), yaxis


def dots(stage: Stage, film: Film) -> tuple[list[Json], Json, Json]:
    name, across = stage.dataset.y_name, film.box[0]
    # The first trace is always the points. Here they are what moves, so it is empty.
    none = still({"mode": "markers", "marker": {"size": 1}}, [], [])
    if not film.labels:
        perfect = still(MARKS["best"], list(across), list(across), label="predicted = actual")
        return [none, perfect], axis(f"Actual: {name}", across), axis("Predicted", film.box[1])
    names = class_names(stage, film)
    even = still(MARKS["best"], list(across), [0, 0], label="threshold")
    odds = [math.log(chance / (1 - chance)) for chance in CHANCES]
    return (
        [none, even],
        axis(f"Actual: {name}", across) | listed([0, 1], [plain_text(each, 20) for each in names]),
        axis(plain_name(f"Chance of {names[1]}"), film.box[1])
        | listed(odds, list(map(show, CHANCES))),
    )


def remarks(stage: Stage, film: Film) -> list[str]:
    found = []
    if film.is_held_out.any():
        found.append("○ held out")
    if len(film.y) < stage.dataset.count:
        found.append(f"{len(film.y):,} of the {stage.dataset.count:,} points are drawn")
    return found


def best_in_words(stage: Stage) -> str:
    problem = stage.problem
    if not (problem.minimum and isinstance(problem, LinearFit)) or problem.size > 4:
        return ""
    best = problem.to_data(problem.minimum.theta)
    return f"The best fit is h(x) = {problem.written(best.tolist())}."
