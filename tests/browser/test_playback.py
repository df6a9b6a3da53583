from itertools import combinations

import numpy as np
import pytest
from pytest import approx

from gdviz.core.words import show
from tests import textbook
from tests.browser.visitor import Visitor
from tests.processes import launch_chromium
from tests.textbook import OFFSET, TINY

PATH = textbook.path(*OFFSET, 0.0001, 1500)

# Redraws the figures, and gives what each wrote and which discs it drew, in its own pixels.
DRAWN = """async () => {
    const pen = CanvasRenderingContext2D.prototype, drawn = {};
    const {fillText, arc} = pen;
    const of = ({canvas}) => canvas.matches(".marks")
        && (drawn[canvas.closest("section, div[id]").id] ??= {words: [], discs: []});
    pen.fillText = function (text, ...place) {
        const {e: x, f: y, b: turn} = this.getTransform();
        const {width} = this.measureText(text), size = parseFloat(/[\\d.]+px/.exec(this.font));
        of(this).words?.push({text, x, y, width, size, turn, room: this.canvas.width});
        fillText.call(this, text, ...place);
    };
    pen.arc = function (x, y, radius, ...angles) {
        of(this).discs?.push({x, y, radius});
        arc.call(this, x, y, radius, ...angles);
    };
    const slider = document.getElementById("set-speed");
    slider.value = slider.value === "1" ? "2" : "1";
    slider.dispatchEvent(new Event("change", {bubbles: true}));
    await new Promise(requestAnimationFrame);
    Object.assign(pen, {fillText, arc});
    return drawn;
}"""


def words_in(visitor, figure):
    return [word["text"] for word in visitor.page.evaluate(DRAWN)[figure]["words"]]


def middle_of(visitor, figure):
    box = visitor.page.locator(f"#{figure} .view").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_plays_once_through_real_iterations(visit):
    visitor = visit("data=offset")
    seen = visitor.page.evaluate(
        """async () => {
            const seen = [];
            do {
                await new Promise(requestAnimationFrame);
                seen.push({...readout.dataset});
            } while (play.ariaLabel === "Pause");
            return seen;
        }"""
    )
    assert len({frame["iteration"] for frame in seen}) > 5
    for frame in seen:
        theta = PATH[int(frame["iteration"])]
        assert (float(frame["theta0"]), float(frame["theta1"])) == approx(theta)
        assert float(frame["cost"]) == approx(textbook.cost(*OFFSET, theta))
    assert visitor.readout["iteration"] == 1500
    visitor.page.click("#play")
    assert visitor.press("#play", "Space").readout["iteration"] < 1500


def test_reduced_motion_opens_at_the_end(visit):
    assert visit("data=offset", reduced_motion="reduce").readout["iteration"] == 1500


def test_steps_by_one_iteration_deep_in_a_thinned_run(visit):
    visitor = visit("data=offset&step=1234")
    assert visitor.click("#step-back").theta == approx(PATH[1233])
    visitor.press("#scrubber", *["ArrowRight"] * 70)
    assert visitor.theta == approx(PATH[1303])
    assert visitor.query["step"] == "1303"
    assert visitor.press("body", "Home").readout["iteration"] == 0


def test_a_click_on_the_cost_curve_moves_the_playhead(visit):
    visitor = visit("data=offset&step=0&log_x=0")
    visitor.page.mouse.click(*visitor.pixel_of("cost", 900, 20))
    iteration = int(visitor.settle().readout["iteration"])
    assert iteration == approx(900, abs=5)
    assert visitor.theta == approx(PATH[iteration])


def test_2d_zoom_survives_and_the_mark_stays_on_its_point(visit):
    visitor = visit("data=offset&step=300")
    usual = visitor.pixel_of("contour", 1, 1)
    visitor.page.mouse.move(*visitor.pixel_of("contour", 0, 1))
    visitor.page.mouse.wheel(0, -300)
    zoomed = visitor.settle().pixel_of("contour", 1, 1)
    assert zoomed != usual
    visitor.type("#alpha", "0.0002").click("#step-forward").click("#theme").click("#theme")
    assert visitor.pixel_of("contour", 1, 1) == approx(zoomed)
    assert visit(visitor.link).pixel_of("contour", 1, 1) == approx(zoomed, abs=0.5)
    visitor.page.set_viewport_size({"width": 1200, "height": 700})
    assert visitor.settle().has_accent_at(visitor.pixel_of("contour", *visitor.theta))


def test_zooming_on_the_path_spreads_it_over_the_figure(visit):
    visitor = visit("data=life&step=end")
    visitor.page.hover("#contour")
    visitor.click("#contour [data-zoom-path]")
    ends = [visitor.pixel_of("contour", *theta)[1] for theta in ((0, 0), visitor.theta)]
    assert ends[0] - ends[1] > 150
    assert "zoom" not in visitor.click("#contour [data-reset]").query


def test_the_camera_survives_any_gesture_and_the_mark_stays_on_its_point(visit):
    visitor = visit("data=offset&step=200")
    page, (x, y) = visitor.page, middle_of(visitor, "surface")
    from_above = visitor.drag((x, y - 120), (x, y + 130)).query["camera"]
    page.mouse.move(x, y)
    page.mouse.wheel(120, -100)
    turned = visitor.settle().query["camera"]
    assert turned != from_above
    visitor.type("#alpha", "0.0002").click("#step-forward")
    assert (visitor.query["camera"], visitor.text("#notice")) == (turned, "")
    visitor.drag((x, y), (x + 30, y - 90))

    page.set_viewport_size({"width": 1150, "height": 800})
    visitor.with_3d().page.wait_for_selector("#surface .stands-in", state="detached")
    ours = visitor.settle().picture()
    page.evaluate(
        """async ([x, y, z]) => {
            document.querySelector("#surface .marks").hidden = true;
            const plot = document.querySelector("#surface .plot");
            const marker = {color: "#0f0", size: 3};
            const mark = {type: "scatter3d", x: [x], y: [y], z: [z], marker};
            plot._fullLayout.scene._scene.glplot._stopped = false;
            await Plotly.newPlot(plot, [mark], plot.layout);
        }""",
        [*visitor.theta, visitor.readout["cost"]],
    )
    plotlys = visitor.settle().picture()
    row, column = np.argwhere(abs(plotlys - (0, 255, 0)).sum(axis=2) < 60).mean(axis=0).round()
    around = ours[int(row) - 2 : int(row) + 3, int(column) - 2 : int(column) + 3]
    assert (around[..., 0] - around[..., 2] > 40).all()  # orange, on a blue surface


def test_without_webgl_every_figure_still_shows(playwright, site):
    with launch_chromium(playwright, "--disable-3d-apis") as browser:
        visitor = Visitor(browser.new_page()).go(f"{site}?data=offset&step=end")
        assert "minimum" in words_in(visitor, "surface")
        visitor.type("#alpha", "0.0002")
        assert visitor.has_accent_at(visitor.pixel_of("contour", 0.3803456, 1.9419678))
        assert visitor.errors == []


@pytest.mark.parametrize(
    "query",
    [
        pytest.param("points=1", marks=pytest.mark.slow),
        pytest.param("x_sd=0&x_mean=3", marks=pytest.mark.slow),
        pytest.param("noise=0&log_y=1", marks=pytest.mark.slow),
        "slope=0&noise=0&intercept=0&log_y=1",
        "x_mean=1.7e9&x_sd=1e5&alpha=1e-19",
        pytest.param("x_sd=1e-9&intercept=1e-9&noise=1e-10", marks=pytest.mark.slow),
        "x_sd=1e12&intercept=1e12&alpha=1e50&iterations=1000000",
        pytest.param("iterations=0&tool=check", marks=pytest.mark.slow),
    ],
)
def test_awkward_data_gives_finite_numbers_and_a_visible_start(visit, query):
    visitor = visit(f"{query}&step=0")
    assert visitor.has_accent_at(visitor.pixel_of("contour", 0, 0))
    visitor.press("body", "End")
    assert np.isfinite(list(visitor.readout.values())).all()
    assert not any(word in visitor.text("main") for word in ("NaN", "nan", "Infinity", "undefined"))


def test_a_pin_is_drawn_at_the_iteration_of_the_readout(visit):
    visitor = visit("data=offset&alpha=0.0765&pins=alpha:0.0765,iterations:3000&step=401")
    discs = visitor.page.evaluate(DRAWN)["contour"]["discs"]
    (now,) = (disc for disc in discs if 6 < disc["radius"] < 8.5)
    assert sum((disc["x"], disc["y"]) == approx((now["x"], now["y"])) for disc in discs) == 2
    visitor.press("body", "End")
    assert "3,000 of 3,000" in visitor.text("#readout") and visitor.readout["iteration"] == 1500


@pytest.mark.parametrize(
    "query",
    [
        "data=iris&pins=alpha:0.05;alpha:0.1;optimizer:adam,alpha:0.1",
        "data=life&present=1&pins=scale:1,alpha:0.5",
    ],
)
def test_no_words_cover_each_other_or_are_cut_off_and_every_run_has_its_letter(visit, query):
    for name, figure in visit(f"{query}&step=end").page.evaluate(DRAWN).items():
        words = [word for word in figure["words"] if not word["turn"]]
        assert {*"ABC"[: query.count(";") + 1]} <= {word["text"] for word in words}, name
        for word in words:
            assert word["width"] / 2 <= word["x"] <= word["room"] - word["width"] / 2, word
            assert word["size"] >= 20 - 1e-6 or "present" not in query, word
        for a, b in combinations(words, 2):
            is_beside = abs(a["x"] - b["x"]) >= (a["width"] + b["width"]) / 2
            assert is_beside or abs(a["y"] - b["y"]) >= 0.9 * a["size"], (name, a, b)


def test_predicting_first_hides_the_answers_in_the_figures(visit):
    def answers():
        drawn = visitor.page.evaluate(DRAWN).values()
        words = " ".join(word["text"] for figure in drawn for word in figure["words"])
        return [each in words for each in ("best line", "minimum", "lowest")]

    visitor = visit("data=tiny&hide=answers")
    assert (visitor.readout["iteration"], answers()) == (0, [False] * 3)
    visitor.click("#reveal").press("body", "End")
    assert answers() == [True] * 3


def test_the_view_opens_for_a_diverging_run_only_once_the_slider_is_let_go(visit):
    visitor = visit("data=tiny&step=end")
    page, usual = visitor.page, visitor.pixel_of("contour", 0, 0)
    box = page.locator("#alpha-slider").bounding_box()
    page.mouse.move(box["x"] + box["width"] - 12, box["y"] + box["height"] / 2)
    page.mouse.down()
    assert visitor.settle().status == "diverged"
    assert "3" not in words_in(visitor, "contour")
    page.mouse.up()
    visitor.settle().settle()
    assert "3" in words_in(visitor, "contour") and visitor.pixel_of("contour", 0, 0) != usual


def test_the_browser_writes_numbers_as_python_does(visit, served):
    random = np.random.RandomState(0)
    edges = [0, 1e-4, 9.9996e-5, 999.96, 1000, 9999.7, 1e10, 1.5e-7, 2e300]
    values = [*edges, *(random.normal(size=300) * 10.0 ** random.randint(-12, 14, 300)).tolist()]
    written = visit().page.evaluate(
        "(values) => [3, 4, 7].map((digits) => values.map((value) => gdviz.number(value, digits)))",
        values,
    )
    assert written == [[show(value, digits) for value in values] for digits in (3, 4, 7)]


def test_the_pointer_reads_the_run_on_show(visit):
    visitor = visit("data=tiny&alpha=0.1&iterations=5&log_x=0&step=end")
    first = textbook.cost(*TINY, textbook.path(*TINY, 0.1, 1)[1])
    visitor.page.mouse.move(*visitor.pixel_of("cost", 1, first))
    assert f"J = {show(first)}" in visitor.text("#cost div.hovertext")
    visitor.type("#alpha", "0.11")
    second = textbook.cost(*TINY, textbook.path(*TINY, 0.11, 1)[1])
    visitor.page.mouse.move(*visitor.pixel_of("cost", 1, second))
    assert f"J = {show(second)}" in visitor.text("#cost div.hovertext")
