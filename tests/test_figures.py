import base64
import json
import re
from itertools import pairwise
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from pytest import approx

import gdviz
from gdviz.data.dataset import Dataset
from gdviz.hosts.python.figures import still_figures
from gdviz.render.figures.stage import Stage
from gdviz.render.figures.window import contains
from gdviz.render.page.render import to_json
from gdviz.render.scene.frames import COARSE, FINE, frames_of
from gdviz.render.scene.parts import sweep_part
from gdviz.service.picture import picture, slider_runs
from gdviz.state.experiment import Experiment
from gdviz.state.opening import open_link
from gdviz.state.settings import settings_from
from tests import textbook
from tests.processes import ROOT
from tests.textbook import OFFSET, TINY


def opened(link):
    experiment, errors = open_link(dict(parse_qsl(link)), "", {}, on_page=True)
    assert not errors
    return experiment


def scene_of(view):
    """As the browser gets it."""
    experiment = opened(view) if isinstance(view, str) else view
    return json.loads(to_json(picture(experiment, {}, {})))


def rows_of(table):
    planes = np.frombuffer(base64.b64decode(table["bytes"]), np.uint8)
    planes = planes.reshape(-1, table["rows"] * table["length"])
    whole = np.vstack([planes, np.zeros((8 - len(planes), planes.shape[1]), np.uint8)])
    return whole.T.copy().view(">f8").reshape(table["rows"], -1)


def columns_of(track):
    return dict(zip(track["columns"], rows_of(track["frames"]), strict=True))


def thetas_of(track, size=2):
    return np.column_stack([columns_of(track)[f"theta{j}"] for j in range(size)])


def labels_of(figure):
    return {
        trace["meta"]["label"]: trace
        for trace in figure["data"]
        if "label" in trace.get("meta", {})
    }


def test_python_gets_four_ordinary_figures_with_the_run_in_them():
    figures = gdviz.descend(pd.Series(TINY[0], name="a<b"), TINY[1], 0.1, 20).figures("dark")
    assert [*figures] == ["fit", "surface", "contour", "cost"]
    assert all(type(figure) is go.Figure for figure in figures.values())
    (path,) = figures["contour"].select_traces({"name": "path"})
    assert np.column_stack([path.x, path.y]) == approx(textbook.path(*TINY, 0.1, 20))
    assert figures["fit"].layout.xaxis.title.text == "a&lt;b"


@pytest.mark.parametrize(
    ("link", "shown"),
    [
        ("data=outlier&loss=huber", "fit surface contour cost"),
        ("data=tiny&fix=theta0", "fit contour cost"),
        ("function=saddle&basins=1", "surface contour cost"),
        ("function=log(x)&theta0=2", "contour cost"),
        ("data=cars&thetas=1&plane=path&l1=1", "fit surface contour cost"),
        ("data=rings&holdout=0.3&log_y=1&iterations=50", "fit surface contour cost"),
        ("data=species&predict=1.5&alpha=1e6&iterations=20", "fit surface contour cost"),
        ("x_sd=1e12&intercept=1e12&alpha=1e50", "fit surface contour cost"),
    ],
)
def test_each_problem_has_its_figures_on_the_page_and_in_python(link, shown):
    scene = scene_of(link)
    present = [name for name, part in scene["parts"].items() if "layout" in part]
    assert present == shown.split() == [*still_figures(opened(link), "light")]
    assert np.isfinite(rows_of(scene["run"]["frames"])).all()


def test_the_surface_is_not_transposed():
    surface = gdviz.descend(*TINY).figures()["surface"].data[0]
    assert len(surface.x) != len(surface.y)
    expected = textbook.cost(*TINY, (surface.x[20], surface.y[13]))
    assert surface.z[13][20] == approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("link", "cost", "within"),
    [
        ("data=tiny", lambda a, b: textbook.cost(*TINY, (a, b)), 1e-3),
        ("function=himmelblau", lambda x, y: (x * x + y - 11) ** 2 + (x + y * y - 7) ** 2, 0.05),
    ],
)
def test_a_contour_runs_where_j_has_its_value(link, cost, within):
    bands = {
        text: t for text, t in labels_of(scene_of(link)["parts"]["contour"]).items() if "fill" in t
    }
    assert len(bands) >= 4
    for text, band in bands.items():
        costs = [cost(a, b) for a, b in zip(band["x"], band["y"], strict=True) if a is not None]
        assert costs == approx([float(text.replace(",", ""))] * len(costs), rel=within)


@pytest.mark.parametrize("data", ["centred", "offset", "tiny", "houses", "tips", "iris", "life"])
def test_the_window_holds_still_and_holds_every_converging_path(data):
    experiment = opened(f"data={data}")
    window = Stage.of(experiment).window
    for part in (0.1, 0.6, 0.99):
        changed = experiment.but(alpha=part * experiment.run.limit, iterations=300)
        assert Stage.of(changed).window == window
        assert Stage.of(changed).opened_for(changed.run) is None
        assert contains(window, changed.run.path)


def test_a_diverging_run_shows_its_first_overshoots_in_every_figure_and_plays_them_slowly():
    x, y = [1, 2], [300, 500]
    settings = settings_from({"data": "own", "alpha": 0.8})
    scene = scene_of(Experiment.of(settings, Dataset.of(x, y)))
    wide, path = scene["parts"]["wide"]["figures"], textbook.path(x, y, 0.8, 4)
    flat = wide["contour"]["switches"]["equal"][0]
    assert contains([flat["xaxis"]["range"], flat["yaxis"]["range"]], path)
    highest = textbook.cost(x, y, path[-1])
    assert highest < wide["cost"]["layout"]["yaxis"]["range"][1]
    assert highest < wide["surface"]["layout"]["scene"]["zaxis"]["range"][1]
    assert contains([wide["fit"]["layout"]["yaxis"]["range"]], path @ [[1], [2]])
    assert 0.4 < columns_of(scene["run"])["pace"][4] < 0.9


@pytest.mark.parametrize("growth", [COARSE, FINE])
def test_thinning_keeps_the_first_steps_the_last_and_the_zig_zag(growth):
    experiment = opened("data=offset&alpha=0.07656&iterations=20000")
    frames = frames_of(experiment.run, Stage.of(experiment), growth)
    assert len(frames) < 800
    assert frames[:25].tolist() == list(range(25)) and frames[-2:].tolist() == [19_999, 20_000]
    sides = np.sign(experiment.run.path[frames, 1] - gdviz.best_fit(*OFFSET)[1])
    assert np.mean(sides[1:] != sides[:-1]) > 0.85


def test_playback_spends_its_time_where_the_movement_is():
    times = columns_of(scene_of("data=offset&alpha=0.03")["run"])["pace"]
    assert times[5] > 0.5 and times[-1] == 1


@pytest.mark.parametrize(
    ("link", "size", "model"),
    [
        ("data=life&scale=1", 2, lambda t, x: t[0] + t[1] * x),
        ("data=bend&degree=2", 3, lambda t, x: t[0] + t[1] * x + t[2] * x * x),
        ("data=species", 2, lambda t, x: 1 / (1 + np.exp(-t[0] - t[1] * x))),
        ("data=wave", 2, lambda t, x: t[0] * np.sin(t[1] * x)),
    ],
)
def test_the_curves_that_are_sent_are_the_model_to_within_a_pixel(link, size, model):
    scene = scene_of(link)
    film = scene["run"]["film"] or scene["parts"]["fit"]["film"]
    weights = np.column_stack([columns_of(scene["run"])[name] for name in film["weights"]])
    curves = weights @ rows_of(film["basis"])
    x = np.linspace(*film["spans"][0], curves.shape[1])
    expected = [model(theta, x) for theta in thetas_of(scene["run"], size)]
    assert abs(curves - expected).max() < np.ptp(film["spans"][1]) / 250


def test_the_slider_keeps_ten_digits():
    for track in slider_runs(opened("data=tiny&iterations=20"))["runs"][::9]:
        path = textbook.path(*TINY, float(track["alpha"]), 20)
        assert thetas_of(track) == approx(path, rel=1e-10)


def test_with_no_theory_the_limit_is_found_by_runs():
    """On x², the limit is 1."""
    assert 1 < slider_runs(opened("function=x^2&theta0=10&iterations=50"))["marks"]["limit"] < 1.06


def test_a_log_axis_draws_no_line_for_a_minimum_of_zero():
    cost = scene_of("data=tiny&log_y=1")["parts"]["cost"]
    assert [trace["meta"]["switches"]["log_y"] for trace in cost["data"]] == [False, False]
    assert cost["switches"]["log_y"][1]["yaxis"]["ticktext"][0].startswith("≤")


@pytest.mark.parametrize(("data", "is_log"), [("centred", False), ("iris", True)])
def test_the_cost_axis_is_linear_where_the_elbow_shows(data, is_log):
    assert scene_of(f"data={data}")["suggested"]["log_x"] is is_log


def test_dates_stay_dates_and_a_prediction_is_marked():
    days = [18_628, 18_993, 19_358, 19_723]  # the first days of 2021 to 2024
    dataset = Dataset.of(days, [1, 2, 3, 4], x_dates=(True,))
    given = {"data": "own", "predict": "2024-12-31", "scale": True, "alpha": 1}
    scene = scene_of(Experiment.of(settings_from(given), dataset))
    axis = scene["parts"]["fit"]["layout"]["xaxis"]
    assert dict(zip(axis["ticktext"], axis["tickvals"], strict=True))["2023"] == 19_358
    (note,) = (each for each in scene["run"]["notes"] if each["figure"] == "fit")
    assert note["text"].startswith("h(2024-12-31)")
    assert columns_of(scene["run"])[note["points"][0][1]][-1] == approx(5)


def test_a_slice_goes_through_the_minimum_and_says_what_it_holds():
    experiment = opened("data=cars&scale=0&alpha=1e-7&plane=1,3&names=b,w")
    x, y = experiment.dataset.x, experiment.dataset.y
    best = np.linalg.lstsq(np.column_stack([np.ones(len(y)), x]), y)[0]
    contour = scene_of(experiment)["parts"]["contour"]
    minimum = labels_of(contour)["minimum"]
    assert [*minimum["x"], *minimum["y"]] == approx(best[[1, 3]])
    assert contour["switches"]["equal"][0]["yaxis"]["title"]["text"] == "w₃"
    assert "slice" in contour["title"] and "held" in contour["remarks"][0]["text"]


def is_within(trace, x, y):
    """A ray from inside crosses the outline an odd number of times."""
    edges = pairwise(zip(trace["x"], trace["y"], strict=True))
    crossing = [(a, b) for a, b in edges if None not in (*a, *b) and (a[1] > y) != (b[1] > y)]
    return sum(a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]) > x for a, b in crossing) % 2


@pytest.mark.parametrize("start", [-2.8, -1.5, -0.3, 0.4, 1.7, 2.8])
def test_a_start_has_the_colour_of_the_well_in_which_it_ends(start):
    x = start
    for _ in range(100):
        x -= 0.05 * (4 * x * (x * x - 1) + 0.3)
    contour = scene_of("function=wells&basins=1")["parts"]["contour"]
    tied = [trace for trace in contour["data"] if "alpha" in trace["meta"]]
    (tint,) = (t["fillcolor"] for t in tied if "fill" in t and is_within(t, start, 0.51))
    (well,) = (t["x"][0] for t in tied if t.get("marker", {}).get("color") == tint)
    assert well == approx(x, abs=1e-3)


def test_figures_know_only_whether_a_problem_has_data_and_is_linear():
    files = [*ROOT.glob("gdviz/render/figures/*.py"), *ROOT.glob("gdviz/render/scene/*.py")]
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    assert {*re.findall(r"gdviz\.problems\.(\w+)", source)} == {"fit", "linear", "penalties"}
    assert not re.search(r"(settings|objective)\.(model|function|loss)\b", source)


def test_classes_that_a_boundary_separates_are_drawn_however_large_x_is():
    huge = Dataset.of([1e30, 2e30, 3e30, 4e30], [0, 0, 1, 1])
    settings = settings_from({"data": "own", "model": "logistic", "optimizer": "adam"})
    scene = scene_of(Experiment.of(settings.but(iterations=5), huge))
    assert scene["parts"]["contour"]["answer"] == "No minimum is known."


@pytest.mark.parametrize("cost", [{"loss": "huber"}, {"l2": 0.1}])
def test_least_squares_is_not_drawn_for_comparison_where_it_has_no_answer(cost):
    settings = settings_from({"data": "own", "fix": "theta0", "iterations": 5} | cost)
    scene = scene_of(Experiment.of(settings, Dataset.of([0, 0, 0], [0, 1, 1])))
    assert [trace["name"] for trace in scene["parts"]["fit"]["data"]] == ["data", "best line"]


def figures_at_rest(link):
    parts = scene_of(link)["parts"]
    return parts | parts["wide"].get("figures", {})


def test_a_run_that_leaps_but_does_not_blow_up_keeps_its_whole_cost_curve():
    run = opened(link := "data=species&alpha=200").run
    cost = figures_at_rest(link)["cost"]
    assert run.status == "unfinished" and run.costs.max() > 10 * run.costs[0]
    assert cost["switches"]["log_x"][0]["xaxis"]["range"][1] > 500
    assert cost["layout"]["yaxis"]["range"][1] > 0.9 * run.costs.max()


def test_the_hills_stay_in_view_when_a_run_blows_up():
    usual, wide = (
        np.ptp(figures_at_rest(link)["contour"]["switches"]["equal"][0]["xaxis"]["range"])
        for link in ("function=himmelblau", "function=himmelblau&alpha=0.05")
    )
    assert usual < wide < 5 * usual


def test_contours_reach_as_far_as_equal_axes_widen_a_tall_window():
    contour = figures_at_rest("data=species&alpha=200")["contour"]
    width, height = (np.ptp(each["range"]) for each in contour["switches"]["equal"][0].values())
    across = [x for trace in contour["data"] for x in trace["x"] if x is not None]
    assert height > 2 * width and np.ptp(across) > 2 * height


def test_two_fits_have_their_names_on_their_own_sides():
    """The outlier is at the upper left, and pulls least squares up there."""
    labelled = labels_of(scene_of("data=outlier&loss=mae")["parts"]["fit"])
    (x, is_above), other = labelled["least squares"]["meta"]["beside"], "best for this cost"
    assert x < 0 and is_above and labelled[other]["meta"]["beside"] == [x, False]


def test_a_files_remedy_is_one_of_its_own_stops():
    experiment = opened("function=bowl&alpha=0.2&iterations=200")
    found = sweep_part(experiment, Stage.of(experiment), for_file=True)
    (remedy,) = found["remedies"]
    alpha = remedy["change"].pop("alpha")
    assert not remedy["change"] and alpha in [run["alpha"] for run in found["runs"]]
    # A step multiplies x by 1 − 2α and y by 1 − 20α.
    assert max(abs(1 - 2 * float(alpha)), abs(1 - 20 * float(alpha))) ** 200 < 1e-6


def test_a_file_does_not_deny_that_its_own_run_converges():
    """On 3x², only α = 1/6 arrives in one step, and that is not a round stop."""
    experiment = opened(f"function=3*x^2&theta0=1&alpha={1 / 6}&iterations=1")
    found = sweep_part(experiment, Stage.of(experiment), for_file=True)
    assert "converged" not in [run["status"] for run in found["runs"]]
    assert (found["advice"], found["remedies"][0]["change"]) == ("", {"alpha": str(1 / 6)})


@pytest.mark.parametrize("link", ["data=houses&alpha=1", "data=houses&theta1=1e12"])
def test_the_lowest_cost_is_stated_truly_on_a_huge_axis(link):
    experiment = opened(link)
    x, y = experiment.dataset.x[:, 0], experiment.dataset.y
    lowest = np.mean((np.polyval(np.polyfit(x, y, 1), x) - y) ** 2) / 2
    names = [trace.name for trace in still_figures(experiment, "light")["cost"].data]
    assert f"lowest possible J = {lowest:,.0f}" in names


def test_a_perfect_fit_has_a_lowest_cost_of_zero():
    names = [trace.name for trace in still_figures(opened("noise=0"), "light")["cost"].data]
    assert "lowest possible J = 0" in names
