import re

import pytest
from pytest import approx

from tests import textbook
from tests.browser.test_playback import DRAWN
from tests.textbook import TINY


def test_a_course_brings_its_cost_and_symbols(visit):
    visitor = visit("data=tiny&step=1&panels=cost&tool=predict&predict=4")
    assert not visitor.page.is_visible("#set-loss") and not visitor.page.is_visible("#set-l2")
    visitor.click("#cost-settings summary").choose("#set-course", "google")
    # With no ½ in J, the gradient is twice as large.
    intercept, slope = textbook.path(*TINY, 0.2, 1)[-1]
    assert visitor.theta == approx((intercept, slope))
    assert visitor.page.text_content("[data-typeset=cost]") == "J = 1/m Σ (h(x) − y)²"
    assert visitor.page.get_by_label("Start w").input_value() == "0"
    x, now, best = map(float, visitor.text("#predictions").split())
    assert (x, now, best) == approx((4, intercept + 4 * slope, 9), rel=1e-6)
    visitor.choose("#set-loss", "huber").click("#cost-settings summary")
    assert visitor.page.input_value("#set-course") == "" and visitor.page.is_visible("#set-delta")


def test_a_courses_letters_reach_the_whole_page_and_go_again(visit):
    def usual_letters():
        words = visitor.page.evaluate(
            """() => {
                const page = document.body.cloneNode(true);
                for (const menu of page.querySelectorAll("select, script, #still")) menu.remove();
                return page.textContent;
            }"""
        )
        drawn = visitor.page.evaluate(DRAWN).values()
        words += " ".join(word["text"] for figure in drawn for word in figure["words"])
        return re.findall(r".{0,20}(?:α|J(?![a-z])).{0,20}", words)

    visitor = visit("step=end&tool=map&iterations=20&pins=alpha:0.1,iterations:20")
    assert len(usual_letters()) > 10
    visitor.click("#cost-settings summary").choose("#set-rate_name", "eta")
    visitor.choose("#set-cost_name", "l").press("#alpha-slider", "End")
    visitor.page.wait_for_function("() => announcement.textContent.includes('η = ')")
    assert visitor.settle().query["rate_name"] == "eta" and usual_letters() == []
    visitor.choose("#set-course", "classic")
    assert visitor.page.get_by_label("Learning rate α").is_visible()


def test_the_menu_leads_to_a_typed_function_and_back(visit):
    visitor = visit("step=end").choose("#set-problem", "function")
    page = visitor.page
    for absent in ("#fit", "#set-data", "#set-scale", "#set-points"):
        assert not page.is_visible(absent)
    visitor.type("#set-function", "(x - 2)^2").press("body", "End")
    assert visitor.text("#readout-line").startswith("x = 2")
    assert not page.is_visible("#set-theta1") and not page.is_visible("#surface")
    assert visitor.type("#set-function", "(x - 2").text("#function-error")
    visitor.choose("#set-problem", "line")
    assert page.is_visible("#fit") and page.is_visible("#set-points") and not visitor.query


@pytest.mark.slow
def test_the_penalty_slider_shrinks_the_slope(visit):
    visitor = visit("data=tiny&l2=1&alpha=0.01&iterations=20000&step=end&panels=fit")
    visitor.press("[data-slides=l2]", "ArrowRight", "ArrowRight")
    assert visitor.page.input_value("#set-l2") == visitor.query["l2"] == "2"
    # Ridge: cov(x, y) / (var(x) + l2).
    assert visitor.theta[1] == approx((4 / 3) / (2 / 3 + 2))


@pytest.mark.slow
def test_a_problem_that_the_users_data_cannot_have_is_refused_and_the_menu_returns(visit):
    visitor = visit("step=end&tool=table").upload("a,b\n1,2\n2,3\n3,5\n")
    visitor.choose("#set-problem", "logistic")
    assert "two values" in visitor.text("#notice")
    assert visitor.page.input_value("#set-problem") == "line"
    visitor.upload("a,b\n1,0\n2,1\n3,0\n4,1\n5,1\n").button("Try it")
    assert visitor.page.input_value("#set-problem") == "logistic"
