"""The player saves work in several ways, and none of them may show."""

import re
from pathlib import Path

import numpy as np
import pytest

from gdviz.hosts.cli import main
from tests import textbook
from tests.browser.test_playback import DRAWN, words_in
from tests.browser.visitor import Visitor

THINNING = Path(__file__).parents[2] / "assets/player/thinning.js"
CANVASES = "[...document.querySelectorAll('.figures .marks')].map((each) => each.toDataURL())"
COUNT_IDLE = """window.idle = {asked: 0, done: 0};
const ask = requestIdleCallback;
window.requestIdleCallback = (work) => {
    idle.asked++;
    return ask((deadline) => (work(deadline), idle.done++));
};"""


@pytest.fixture
def thinning(browser):
    with browser.new_page() as page:
        page.add_script_tag(content=re.sub("^export ", "", THINNING.read_text(), flags=re.M))
        yield page


def test_a_thinned_line_stays_within_its_slack_at_every_index(thinning):
    k = np.arange(600)
    noise = np.random.RandomState(0).normal(size=600).cumsum()
    for columns, most in [
        ([300 * np.exp(-k / 40), 200 * np.exp(-k / 300)], 60),
        ([300 * (-0.97) ** k, k], 300),
        ([noise, k], 600),
        ([2.0 * k], 2),
    ]:
        kept = thinning.evaluate("all => bendsOf(all, 0.2)", [each.tolist() for each in columns])
        assert (kept[0], kept[-1]) == (0, 599) and len(kept) <= most
        for column in columns:
            assert abs(np.interp(k, kept, column[kept]) - column).max() <= 0.2


def test_a_bouncing_line_is_drawn_once_and_ends_where_it_did(thinning):
    start, a, b = [0, 0], [10, 5], [90, 40]
    for bounces, drawn in [([a, b] * 50, [a, b]), ([a, b] * 50 + [a], [a, b, a])]:
        assert thinning.evaluate("withoutRepeats", [start, *bounces]) == [start, *drawn]


@pytest.mark.slow
def test_the_mark_is_on_its_iteration_though_the_path_is_thinned(visit):
    visitor = visit("data=tiny&alpha=0.01&step=0")
    box = visitor.page.locator("#contour .view").bounding_box()
    path = textbook.path(*textbook.TINY, 0.01, 50)
    for step in range(1, 51):
        visitor.page.click("#step-forward")
        discs = visitor.page.evaluate(DRAWN)["contour"]["discs"]
        now = max(discs, key=lambda disc: disc["radius"])
        where = box["x"] + now["x"], box["y"] + now["y"]
        assert where == pytest.approx(visitor.pixel_of("contour", *path[step]), abs=0.4)


@pytest.mark.slow
def test_pictures_made_ahead_equal_those_made_on_the_spot(browser, tmp_path):
    file = tmp_path / "page.html"
    main(["export", "--link=?data=iris&pins=alpha:0.1&step=end", "-o", str(file)])
    visitors = []
    for script in (COUNT_IDLE, "delete window.requestIdleCallback"):
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.add_init_script(script)
        visitors.append(Visitor(page).go(file.as_uri()))
    ahead, _ = visitors
    seen = set()
    for control in (None, "#set-residuals", "#set-field", "#set-log_y"):
        for visitor in visitors:
            visitor.page.evaluate("each => document.querySelector(each)?.click()", control)
            visitor.settle()
        ahead.page.wait_for_function("() => idle.done && idle.done === idle.asked")
        for key in ("ArrowLeft", "ArrowRight"):  # so each picture comes up again after a change
            pictures = [
                each.press("#alpha-slider", key).page.evaluate(CANVASES) for each in visitors
            ]
            assert pictures[0] == pictures[1]
            seen.add(tuple(pictures[0]))
    assert len(seen) == 8
    for visitor in visitors:
        assert visitor.errors == []
        visitor.page.close()


def test_a_wide_view_holds_still_while_the_slider_stays_past_the_limit(visit):
    def new_axes_after(stops):
        visitor.settle().page.wait_for_timeout(300)  # until the slider counts as at rest
        visitor.page.wait_for_selector(":is(#contour, #cost) .stands-in", state="detached")
        return visitor.page.evaluate(
            """async (stops) => {
                const slider = document.getElementById("alpha-slider");
                slider.value -= stops;
                slider.dispatchEvent(new Event("input"));
                await new Promise(requestAnimationFrame);
                const isNew = (id) => document.querySelector(`#${id} .stands-in`);
                return ["contour", "cost"].filter(isNew);
            }""",
            stops,
        )

    visitor = visit("alpha=3&step=end")
    assert new_axes_after(1) == ["cost"] and "Diverged" in visitor.text("#verdict")
    assert new_axes_after(10) == ["contour", "cost"] and "Converged" in visitor.text("#verdict")


def test_with_answers_hidden_arcs_are_explained_once_one_is_drawn(visit):
    def is_explained():
        return any("Arcs" in words for words in words_in(visitor, "contour"))

    visitor = visit("alpha=1.8&hide=answers")
    assert not is_explained()
    for _ in range(3):
        visitor.click("#step-forward")
    assert is_explained()


def test_a_long_name_on_the_upright_axis_is_not_cut_off(visit):
    page = visit("data=life&present=1&step=end").page
    name, view = (page.locator(f"#fit {part}").bounding_box() for part in (".ytitle", ".view"))
    assert name["y"] >= view["y"] - 1
