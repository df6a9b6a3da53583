import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import gdviz
from gdviz.core.method import Method
from gdviz.core.optimizers import OPTIMIZERS
from gdviz.core.run import run_of
from gdviz.core.tuning import stops, suited_alpha
from tests import textbook
from tests.strategies import data_sets, thetas
from tests.textbook import OFFSET, TINY

YEARS = [1960, 1980, 2000], [40, 52, 61]
parts_of_limit = st.floats(-3, 0.3).map(lambda exponent: 10**exponent)


@pytest.mark.parametrize(
    ("data", "settings", "status", "kind"),
    [
        (TINY, {"alpha": 0.1}, "converged", "converged"),
        (TINY, {"alpha": 1e-5}, "unfinished", "slow"),
        (OFFSET, {"alpha": 0.01}, "unfinished", "valley"),
        (TINY, {"alpha": 0.35}, "converged", "zigzag"),
        (TINY, {"alpha": 0.36, "iterations": 50}, "unfinished", "zigzag"),
        (([-1, 1], [1, 3]), {"alpha": 2}, "unfinished", "bouncing"),
        (TINY, {"alpha": 0.37, "iterations": 0}, "diverged", "diverging"),
        (TINY, {"alpha": 9, "start": (1, 2)}, "converged", "converged"),
        (([3, 3], [10, 10]), {}, "converged", "trough"),
        (([2], [10]), {}, "converged", "trough"),
        (([1, 2, 3], [0.1] * 3), {"alpha": 0.1}, "converged", "converged"),
        (([1, 2, 3], [0] * 3), {"alpha": 0.1, "start": (1, 1)}, "converged", "converged"),
        (TINY, {"alpha": 0.6, "optimizer": "momentum"}, "converged", "converged"),
        (TINY, {"alpha": 0.3, "optimizer": "nesterov"}, "diverged", "diverging"),
        (OFFSET, {"batch_size": 1}, "unfinished", "hovering"),
        (OFFSET, {"batch_size": 1, "alpha": 1e-6}, "unfinished", "under-way"),
        (OFFSET, {"batch_size": 1, "alpha": 0.2, "iterations": 30}, "diverged", "diverging"),
        (YEARS, {"optimizer": "rmsprop"}, "unfinished", "under-way"),
        (([-3, 3], [5, 5]), {"alpha": 2 / 9, "iterations": 2}, "unfinished", "slow"),
        (TINY, {"alpha": 0.5, "decay": 0.01}, "converged", "converged"),
        (TINY, {"alpha": 100, "optimizer": "rmsprop"}, "unfinished", "risen"),
    ],
)
def test_tells_the_cases_apart(data, settings, status, kind):
    run = gdviz.descend(*data, **settings)
    assert (run.status, run.kind) == (status, kind)
    assert run.message.startswith(status.title())


def test_a_count_is_exact_while_it_could_be_run_and_in_words_beyond():
    slow, slower, slowest = (gdviz.descend(*TINY, alpha) for alpha in (1e-4, 1e-11, 1e-30))
    assert f"needs {slow.diagnosis.needed:,} iterations" in slow.message
    assert f"needs about {slower.diagnosis.needed / 1e12:.1f} trillion iterations" in slower.message
    assert "needs over a million trillion iterations" in slowest.message


@given(data_sets(), thetas, st.floats(0.05, 0.95))
def test_the_predicted_count_is_the_first_converged_iteration(data, start, part):
    alpha = part * gdviz.alpha_limit(data[0])
    needed = gdviz.descend(*data, alpha, 1, start).diagnosis.needed
    assume(needed < 3000)
    *_, before, after = textbook.path(*data, alpha, needed, start)
    assert (
        textbook.distance_to_best(*data, after) <= 0.001 < textbook.distance_to_best(*data, before)
    )


@given(
    data_sets(), parts_of_limit, st.sampled_from([2.0**-30, 2.0**40]), st.sampled_from([None, 2])
)
def test_the_status_does_not_depend_on_the_units(data, part, unit, batch_size):
    x, y = data

    def status(x, y, **settings):
        return gdviz.descend(x, y, iterations=200, batch_size=batch_size, **settings).status

    alpha = part * gdviz.alpha_limit(x)
    assert status(x, y * unit, alpha=alpha) == status(x, y, alpha=alpha)
    assert status(x * unit, y, alpha=part, scale=True) == status(x, y, alpha=part, scale=True)


@pytest.mark.parametrize("optimizer", ["gd", "momentum", "nesterov"])
@pytest.mark.parametrize("momentum", [0.3, 0.9])
def test_runs_settle_just_below_their_limit_and_explode_just_above(optimizer, momentum):
    problem = gdviz.descend(*TINY).problem
    method = Method(optimizer=optimizer, momentum=momentum, iterations=5000)
    limit = method.steady_limit(problem.bowl)
    assert run_of(problem, method.but(alpha=limit * 0.99)).costs[-1] < 1e-12
    assert run_of(problem, method.but(alpha=limit * 1.01)).costs[-1] > 1e12


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_a_suited_alpha_comes_close_to_the_minimum(optimizer):
    problem, method = gdviz.descend(*OFFSET).problem, Method(optimizer=optimizer)
    run = run_of(problem, method.but(alpha=suited_alpha(problem, method)))
    assert textbook.distance_to_best(*OFFSET, run.theta) < 0.05


@given(data_sets())
def test_stops_are_round_and_crowd_around_the_limit(data):
    alphas = np.array(stops(gdviz.descend(*data).problem, Method()))
    assert all(float(f"{alpha:.3g}") == alpha for alpha in alphas)
    parts = alphas / gdviz.alpha_limit(data[0])
    assert parts[0] < 2e-4 and parts[-1] > 2
    assert np.sum(abs(parts - 1) < 0.06) >= 6


def test_a_start_with_no_distance_along_the_steep_axis_converges_past_the_limit():
    run = gdviz.descend([-2, -1, 0, 1, 2], [4, 1, 0, 1, 4], 1.2)
    assert run.theta == pytest.approx([2, 0])
    assert run.status == "converged" and "past the limit of 1" in run.message


def test_a_blow_up_that_the_decay_ends_is_not_called_growing():
    run = gdviz.descend(*TINY, 0.5, 50, decay=0.01)
    assert (run.status, run.kind) == ("unfinished", "risen")
    assert run.costs[-1] < 0.75 * run.costs[-2]
    assert "shot up" in run.message and "grow" not in run.message


def test_an_unfinished_line_is_shown_beside_the_best():
    best0, best1, _ = textbook.exact_fit(*OFFSET)
    end0, end1 = textbook.path(*OFFSET, 0.0001, 1500)[-1]
    message = gdviz.descend(*OFFSET, 0.0001).message
    assert f"{end0:.3g} + {end1:.3g}x" in message and f"{best0:.3g} + {best1:.3g}x" in message


def test_a_decay_that_holds_the_run_back_is_blamed():
    run = gdviz.descend(*TINY, 0.1, 500, decay=1)
    assert "the decay has cut α to 0.0002" in run.message


@given(
    data_sets(),
    st.floats(-3, 0.8).map(lambda exponent: 10**exponent),
    st.sampled_from([*OPTIMIZERS]),
    st.sampled_from([None, 1, 2]),
    st.sampled_from([0, 0.002, 0.05]),
    st.integers(1, 300),
)
def test_every_statement_is_true_of_the_run(data, part, optimizer, batch_size, decay, iterations):
    alpha = part * gdviz.alpha_limit(data[0])
    run = gdviz.descend(*data, alpha, iterations, None, False, optimizer, batch_size, decay=decay)
    costs, message = run.costs, run.message
    if run.status != "diverged":
        is_close = textbook.distance_to_best(*data, run.theta) <= 0.001
        assert is_close == (run.status == "converged")
    if "has grown" in message or "above the" in message:
        assert costs[-1] > costs[0]
    if "has grown" in message:
        assert costs.argmax() >= 0.9 * run.last
    if run.status == "unfinished" and costs[-1] > 1e5 * costs[0]:
        assert "shot up" in message
    assert decay or "decay" not in message


def test_a_momentum_alone_asks_for_momentum():
    named = gdviz.descend(*TINY, 0.01, 20, optimizer="momentum", momentum=0.5)
    assert np.array_equal(gdviz.descend(*TINY, 0.01, 20, momentum=0.5).path, named.path)
    assert named.theta[0] > gdviz.descend(*TINY, 0.01, 20).theta[0]
