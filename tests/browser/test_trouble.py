"""The page keeps working when requests fail or crawl, and within a browser's limits."""

import numpy as np
import pytest

from tests.browser.visitor import QUESTIONS, Visitor
from tests.processes import dashboard, free_port


@pytest.fixture
def visitor(browser):
    """One whose console may report failed requests."""
    with browser.new_context() as context:
        yield Visitor(context.new_page())


@pytest.mark.parametrize(
    "lost",
    [
        "**/_dash-layout",
        "**/app.js",
        pytest.param("**/plotly.js", marks=pytest.mark.slow),
        pytest.param("**/_dash-dependencies", marks=pytest.mark.slow),
        pytest.param("**/dash_renderer*", marks=pytest.mark.slow),
    ],
)
def test_a_failed_request_at_the_start_leaves_the_controls_working(visitor, served, lost):
    failed = []
    visitor.page.route(lost, lambda route: (failed.append(route), route.abort()), times=1)
    visitor.page.goto(f"{served}?data=tiny&step=end", wait_until="commit")
    visitor.page.wait_for_selector("#fit .xtick")
    visitor.under_way.clear()  # those of a page that reloaded itself never end
    assert visitor.settle().type("#alpha", "0.123").readout["alpha"] == 0.123
    assert failed and visitor.text("#notice") == ""


def test_a_reply_is_awaited_however_slow_unless_a_newer_change_replaces_it(visit, served):
    page, held = visit("data=tiny&step=end").page, []
    page.clock.install()
    page.route(QUESTIONS, lambda route: held.append(route))
    for alpha in ("0.111", "0.222"):
        with page.expect_request(QUESTIONS):
            page.fill("#alpha", alpha)
            page.press("#alpha", "Enter")
        for _ in range(3):
            page.clock.fast_forward(60_000)
    page.wait_for_timeout(200)
    assert len(held) == 2
    held[1].continue_()
    page.wait_for_selector("#readout[data-alpha='0.222']")


def test_a_sweep_that_was_put_off_is_asked_for_again(visitor, served):
    def put_off_twice(route):
        refused.append(route)
        route.fulfill(json={"busy": 0.1})

    refused = []
    visitor.page.route("**/request", put_off_twice, times=2)
    visitor.page.route("**/_dash-layout", lambda route: route.abort())
    visitor.page.goto(f"{served}?optimizer=adam&iterations=50&tool=map")
    visitor.page.wait_for_selector("#map .view:not(.stale) .xtick")
    assert len(refused) == 2


def test_the_address_keeps_up_within_safaris_limit(visit):
    """That limit is 100 changes in 10 seconds."""
    visitor = visit("data=tiny&step=0&panels=cost")
    times = visitor.page.evaluate(
        """async () => {
          const [times, replaceState] = [[], history.replaceState.bind(history)];
          history.replaceState = (...given) => (times.push(Date.now()), replaceState(...given));
          for (let turn = 0; turn < 50; turn++) {
            document.getElementById("step-forward").click();
            await new Promise((resolve) => setTimeout(resolve, turn % 20 ? 10 : 400));
          }
          return times;
        }"""
    )
    assert min(np.diff(times)) > 100
    assert visitor.settle().query["step"] == "50"


def test_a_message_stands_by_the_lessons_own_box(visit):
    visitor = visit("lesson=momentum&page=2", (390, 844))
    visitor.type("#lesson input[data-setting]", "lots")
    assert "“lots” is not a number" in visitor.text("#lesson .error")
    assert visitor.text("#momentum-error") == visitor.text("#notice") == ""
    assert visitor.type("#lesson input[data-setting]", "0.8").text("#lesson .error") == ""


def test_says_when_the_server_is_gone_and_recovers(visitor):
    with dashboard(port := free_port()) as address:
        visitor.go(f"{address}?data=tiny&step=end")
    visitor.type("#alpha", "0.123")
    assert "cannot be reached" in visitor.text("#notice")
    assert visitor.click("#step-back").readout["iteration"] == 499
    with dashboard(port):
        visitor.page.wait_for_selector("#readout[data-alpha='0.123']")
        assert visitor.text("#notice") == ""
