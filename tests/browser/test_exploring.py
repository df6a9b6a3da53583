import pytest
from pytest import approx

from tests import textbook
from tests.browser.visitor import QUESTIONS
from tests.textbook import OFFSET, TINY


def test_the_link_holds_only_what_differs_and_restores_the_view(visit):
    visitor = visit("step=40")
    visitor.type("#alpha", "0,05").type("#set-iterations", "1,200").page.hover("#fit")
    visitor.click("#set-residuals")
    assert visitor.query == {"alpha": "0.05", "iterations": "1200", "step": "40", "residuals": "1"}
    again = visit(visitor.link)
    assert again.readout == visitor.readout
    assert again.page.is_checked("#set-residuals")


def test_a_bad_value_is_named_and_the_view_stays(visit):
    visitor = visit("data=tiny&step=end&iterations=lots")
    assert "“lots” is not a number" in visitor.text("#iterations-error")
    before = visitor.readout
    assert "greater than 0" in visitor.type("#alpha", "-1").text("#alpha-error")
    assert visitor.readout == before
    assert visitor.page.input_value("#alpha") == "-1"
    assert visitor.type("#alpha", "0.2").text("#alpha-error") == ""


def test_the_slider_needs_no_server(visit, served):
    visitor = visit("data=offset&step=30")
    visitor.page.route(QUESTIONS, lambda route: None)
    for alpha in (0.00015, 0.0002):
        visitor.page.press("#alpha-slider", "ArrowRight")
        visitor.page.wait_for_selector(f"#readout[data-alpha='{alpha}']")
        shown = int(visitor.readout["iteration"])
        assert visitor.theta == approx(textbook.path(*OFFSET, alpha, shown)[-1], rel=1e-9)
    visitor.page.press("#alpha-slider", "End")
    visitor.page.wait_for_selector("#verdict[data-status=diverged]")


@pytest.mark.parametrize(("box", "text"), [("#alpha", "0.3"), ("#set-iterations", "77")])
def test_a_late_answer_does_not_undo_the_slider(visit, served, box, text):
    visitor = visit("data=tiny&step=end")
    page, held = visitor.page, []
    page.route(QUESTIONS, lambda route: route.continue_() if held else held.append(route))
    with page.expect_request(QUESTIONS):
        page.fill(box, text)
        page.press(box, "Enter")
    page.press("#alpha-slider", "ArrowLeft")
    page.wait_for_selector("#readout[data-alpha='0.09']")
    page.evaluate(
        """window.seen = new Set();
        new MutationObserver(() => seen.add(readout.dataset.alpha))
            .observe(readout, {attributes: true})"""
    )
    held[0].continue_()
    iterations = int(visitor.settle().page.input_value("#set-iterations"))
    assert page.evaluate("[...seen]") == ["0.09"]
    assert page.input_value("#alpha") == "0.09"
    assert visitor.theta == approx(textbook.path(*TINY, 0.09, iterations)[-1])


def typed_ahead(visitor, text):
    visitor.page.fill("#alpha", text)
    return visitor.settle()


def test_the_reply_to_a_typed_alpha_is_there_before_enter(visit, served):
    visitor = typed_ahead(visit("data=tiny&iterations=9&step=end"), "0.123")
    assert visitor.readout["alpha"] == 0.1 and "alpha" not in visitor.query
    visitor.page.route(QUESTIONS, lambda route: None)
    visitor.page.press("#alpha", "Enter")
    visitor.page.wait_for_selector("#readout[data-alpha='0.123']")
    assert visitor.theta == approx(textbook.path(*TINY, 0.123, 9)[-1])


def test_a_reply_that_came_ahead_is_not_used_once_the_view_has_changed(visit):
    visitor = typed_ahead(visit("data=tiny&iterations=9&step=end"), "0.123")
    visitor.page.evaluate("document.getElementById('step-back').click()")
    visitor.settle().press("#alpha", "Enter")
    assert visitor.theta == approx(textbook.path(*TINY, 0.123, 8)[-1])
    assert typed_ahead(visitor, "1x").text("#alpha-error") == ""
    assert "“1x” is not a number" in visitor.press("#alpha", "Enter").text("#alpha-error")


def test_enter_asks_again_if_the_server_declined_to_work_ahead(visit, served):
    visitor = visit("data=tiny&step=end")
    visitor.page.route(QUESTIONS, lambda route: route.fulfill(json={"busy": 9}), times=1)
    assert typed_ahead(visitor, "0.123").press("#alpha", "Enter").readout["alpha"] == 0.123


def test_a_remedy_cures(visit):
    visitor = visit("data=offset&alpha=0.1&step=end")
    assert (visitor.status, visitor.button("Use α = 0.076").status) == ("diverged", "converged")


def test_a_click_on_the_map_sets_alpha(visit):
    visitor = visit("data=tiny&step=end&tool=map")
    visitor.page.mouse.click(*visitor.pixel_of("map", 0.01, 1000))
    assert visitor.settle().readout["alpha"] == 0.01


def test_three_rates_are_pinned_and_travel_in_the_link(visit):
    visitor = visit("tool=compare").button("Too small, about right, too large")
    statuses = visit(visitor.link).page.locator("#legend i").all_inner_texts()
    assert [status.split()[0] for status in statuses] == ["converged", "unfinished", "diverged"]
    assert visitor.click("#compared button").page.locator("#legend li").count() == 2


def test_a_race_has_six_optimizers_and_room_for_no_more(visit):
    visitor = visit("data=iris&tool=compare").button("Race the optimizers")
    assert visitor.page.locator("#legend li").count() == 6
    assert "diverged" not in visitor.text("#legend")
    assert "Up to 5" in visitor.button("Pin this run").text("#pins-error")


def test_scaling_keeps_predictions_in_the_units_of_the_data(visit):
    visitor = visit("data=offset&step=end&tool=predict").type("#set-predict", "3,5; 7")
    assert visitor.text("#predictions").split()[1:3] == ["7.037895", "7.202689"]
    cells = visitor.click("#set-scale").text("#predictions").split()
    assert cells == ["3.5", "7.202689", "7.202689", "7", "13.95316", "13.95316"]
    assert "scaled" in visitor.text("#readout")


def test_a_step_is_worked_out_and_checked(visit):
    visitor = visit("data=tiny&step=end").click("#explore").button("This step")
    assert "0 − 0.1 × (−11.3333) = 1.13333" in visitor.text("#worked")
    visitor.button("Check my step").page.fill("#check-theta0", "0,5")
    assert "1.13333" not in visitor.text("#worked")
    assert "new θ₀" in visitor.type("#check-theta1", "1.03333").text("#checked")
    assert "Right" in visitor.type("#check-theta1", "1.13").text("#checked")


def test_dragging_on_the_contours_sets_the_start_and_moves_no_axis(visit):
    visitor = visit("data=tiny&step=0")
    target = visitor.pixel_of("contour", 3, 1)
    visitor.drag(visitor.pixel_of("contour", -1, 3), target)
    assert visitor.theta == approx((3, 1), abs=0.05)
    assert visitor.pixel_of("contour", 3, 1) == approx(target)
    visitor.page.mouse.move(0, 0)
    assert visitor.settle().has_accent_at(visitor.pixel_of("fit", 1.5, 3 + 1.5))


def test_the_batch_on_show_is_the_one_that_the_step_uses(visit):
    visitor = visit("data=tiny&batch_size=1&alpha=0.001&step=4&tool=step")
    x, y = map(float, visitor.text("#worked tbody").split()[:2])
    lit = [p for p in zip(*TINY, strict=True) if visitor.has_accent_at(visitor.pixel_of("fit", *p))]
    assert lit == [(x, y)]
