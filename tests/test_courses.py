"""The links in docs/courses.md, against the numbers that the courses publish."""

import re
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from gdviz.lessons.facts import agrees
from gdviz.lessons.library import load_library
from gdviz.service import handle
from gdviz.state import link
from gdviz.state.opening import open_link

PAGE = (Path(__file__).parents[1] / "docs/courses.md").read_text(encoding="utf-8")
LINKS = dict(re.findall(r"^\[([\w-]+)\]: (\S+)$", PAGE, re.MULTILINE))
ROWS = re.findall(r"^\| \[(.+?)\]\[([\w-]+)\] \|(.*?)\|", PAGE, re.MULTILINE)
PUBLISHED = {
    name: numbers
    for _, name, cell in ROWS
    if not name.startswith("prince") and (numbers := re.findall(r"(\S+) = ([^\s,]+)", cell))
}
LESSONS = load_library()


def opened(name):
    return open_link(*link.split(LINKS[name]), LESSONS, on_page=True)[0]


def test_every_row_has_its_link():
    assert [name for _, name, _ in ROWS] == list(LINKS)
    assert len(PUBLISHED) >= 17


@pytest.mark.parametrize(("title", "name"), [row[:2] for row in ROWS], ids=list(LINKS))
def test_a_link_opens_and_does_what_its_title_says(title, name):
    values, xy = link.split(LINKS[name])
    assert handle({"kind": "view", "values": values, "xy": xy}, LESSONS)["errors"] == {}
    if "η" in title:
        assert opened(name).settings.letters["α"] == "η"
    status = opened(name).run.status
    assert (status == "diverged") == ("diverges" in title)
    if "converge" in title:
        assert status == "converged"
    if "slow" in title or "crawl" in title:
        assert status == "unfinished"


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_run_has_the_published_numbers(name):
    experiment = opened(name)
    problem, run, step = experiment.problem, experiment.run, experiment.settings.step
    *theta, cost = run.final if step is None else run.history[step]
    values = dict(zip(problem.names, theta, strict=True)) | {"J": cost}
    for symbol, slope in zip(problem.names, problem.gradient(np.array(theta)), strict=True):
        values[f"∂J/∂{symbol}"] = slope
    for symbol, number in PUBLISHED[name]:
        assert agrees(number, values[symbol]), (symbol, values[symbol])


@pytest.mark.parametrize("name", ["prince-short", "prince-long", "prince-normalised"])
def test_princes_runs_without_data_follow_his_rules(name):
    experiment = opened(name)
    phi = np.array([-0.7, -0.9])
    for _ in range(15):  # with long steps, rounding errors grow from then on
        height = np.exp(-0.5 * 4 * phi[1] ** 2) * np.exp(-0.5 * (phi[0] - 0.7) ** 2 / 4)
        gradient = height * np.array([(phi[0] - 0.7) / 4, 4 * phi[1]])
        is_normalised = name == "prince-normalised"
        phi -= experiment.settings.alpha * (np.sign(gradient) if is_normalised else gradient)
    assert experiment.run.path[15] == approx(phi, abs=1e-4)
