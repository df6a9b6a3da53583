"""Which values of α are worth trying, and which suits a method."""

import math
from functools import lru_cache

import numpy as np

from gdviz.core.arrays import LARGEST, Array
from gdviz.core.bowl import Bowl
from gdviz.core.descent import loop_time
from gdviz.core.landscape import cost_or_wall, only_free
from gdviz.core.method import Method, Scale, starting_at
from gdviz.core.problem import Problem
from gdviz.core.run import Run, has_closed_form, run_of, runs_at
from gdviz.core.words import rounded

ROUND = (1, 1.5, 2, 3, 5, 7)
# Fractions of the limit. Behaviour changes fastest close to it.
NEAR_LIMIT = (0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.93)
AT_LIMIT = (0.96, 0.98, 0.99, 1, 1.01, 1.02, 1.05)
PAST_LIMIT = (1.1, 1.25, 1.5, 2, 3)

PATIENCE = 100_000  # iterations that an α may need and still be called about right
TRIAL_STEPS = 1000
TRIAL_TIME = 60_000  # microseconds


def round_numbers(low: float, high: float, mantissas: tuple[float, ...] = ROUND) -> list[float]:
    low, high = max(low, 1e-150), min(max(high, 1e-149), 1e100)  # within α's own bounds
    exponents = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
    numbers = (float(f"{mantissa}e{exponent}") for exponent in exponents for mantissa in mantissas)
    return [number for number in numbers if low <= number <= high]


def round_up(iterations: float) -> int:
    return int(rounded(max(iterations, 1), 2, math.ceil))


def quick_alpha(bowl: Bowl) -> float:
    """The fastest α as a round number, with room to spare below the limit."""
    return rounded(min(bowl.fastest_alpha, 0.995 * bowl.alpha_limit), 2, math.floor)


def calm_alpha(bowl: Bowl) -> float:
    """A round α at which batch descent moves briskly but never overshoots."""
    return rounded(bowl.alpha_limit / 4, 1, math.floor)


def way_to_go(problem: Problem, start: Array) -> float:
    """For an optimizer that divides by the gradient's size, α is a length, and this sets it."""
    if problem.region is not None:
        return float(np.ptp(problem.region, axis=1).max()) / 3
    return (math.dist(problem.minimum.theta, start) if problem.minimum else 0) or 1.0


def first_step_alpha(problem: Problem, start: Array) -> float | None:
    """The α at which a single step from here gains most, before J first turns up again."""
    with np.errstate(all="ignore"):
        gradient = only_free(problem, problem.gradient(start))
        slope = float(np.linalg.norm(gradient))
        if not 0 < slope < math.inf:
            return None
        alphas = way_to_go(problem, start) / slope * 2.0 ** np.arange(-40, 1)
        costs = cost_or_wall(problem, start - alphas[:, None] * gradient)
        rises = np.flatnonzero(np.diff(costs) > 1e-12 * abs(costs[:-1]))
    return float(alphas[rises[0] if len(rises) else -1])


@lru_cache(maxsize=16)
def natural_range(problem: Problem, start: tuple[float, ...]) -> tuple[float, float]:
    """With no theory: the least and the greatest α that suit a step at a few places on the way."""
    here = np.array(start)
    there = problem.minimum.theta if problem.minimum else here
    aside = 0.1 * way_to_go(problem, here) * np.eye(problem.size)[-1]
    places = here, (here + there) / 2, there + aside, there - aside
    found = [alpha for place in places if (alpha := first_step_alpha(problem, place))] or [1.0]
    return min(found), min(max(found), 100 * min(found))


def alpha_range(problem: Problem, method: Method) -> tuple[float, float]:
    """Around the largest α that may still converge, from below and from above."""
    start = problem.start_of(method)
    if not (stable_range := method.new_rule().stable_range()):
        length = way_to_go(problem, start) / 3
        return length, length
    if limit := method.steady_limit(problem.bowl):
        return 0.9 * limit, 0.9 * limit
    low, high = natural_range(problem, tuple(start))
    return low * stable_range / 2, 5 * high * stable_range


def stops(problem: Problem, method: Method) -> list[float]:
    """Round values of α, from far too small to too large."""
    problem = problem.seen_by(method)
    limit = method.steady_limit(problem.bowl)
    if not (limit and problem.bowl):
        low, high = alpha_range(problem, method)
        if method.new_rule().stable_range() is None:  # α is a length, and none blows up
            return round_numbers(low / 3e4, high * 30)
        return round_numbers(low / 500, high * 3)
    found = {
        *round_numbers(limit / 1e4, limit * 0.28),
        *(rounded(limit * part, 2) for part in NEAR_LIMIT + PAST_LIMIT),
        *(rounded(limit * part, 3) for part in AT_LIMIT),
    }
    if method.is_plain(problem.count):
        found |= {quick_alpha(problem.bowl), calm_alpha(problem.bowl)}
    return sorted(found)


def suited_alpha(problem: Problem, method: Method) -> float:
    """A round α that does well: by formula where there is one, and else by short trials."""
    problem = problem.seen_by(method)
    if problem.bowl and has_closed_form(problem, method):
        return calm_alpha(problem.bowl)
    return best_in_trials(problem, method.but(alpha=1))


@lru_cache(maxsize=16)
def best_in_trials(problem: Problem, method: Method) -> float:
    low, high = alpha_range(problem.seen_by(method), method)
    alphas = round_numbers(low / 1e4 if low == high else low / 30, high)
    steps = min(TRIAL_STEPS, max(int(TRIAL_TIME / loop_time(problem, method, len(alphas))), 5))
    trial = method.but(iterations=max(min(method.iterations, steps), 1), tolerance=None)
    return min(runs_at(problem, trial, alphas), key=rank).method.alpha


def rank(run: Run) -> tuple[bool, float, float]:
    """Sooner converged is better, and then a lower J."""
    needed = run.diagnosis.needed
    return run.status == "diverged", math.inf if needed is None else needed, run.final[-1]


def rescaling(problem: Problem, method: Method, scale: Scale) -> dict[str, object]:
    """The changes that switch to this scaling, and start from the same model."""
    before = problem.seen_by(method)
    start = before.start_of(method)
    if not start.any() or before.fixed is not None:
        return {"scale": scale}
    moved = problem.seen_by(method.but(scale=scale)).from_data(before.to_data(start))
    digits = 15 if scale else 11  # so that there and back gives the numbers typed
    tidy = [float(f"{each:.{digits}g}") for each in moved.clip(-LARGEST, LARGEST)]
    return {"scale": scale} | starting_at(tidy)


def three_rates(problem: Problem, method: Method) -> tuple[Method, Method, Method]:
    """Plain descent with an α that is too small, about right and too large."""
    plain = method.but(optimizer="gd", batch_size=None, decay=0, tolerance=None)
    bowl = problem.seen_by(method).bowl
    if bowl:
        right = rounded(0.45 * bowl.alpha_limit, 1, math.floor)
        needed = run_of(problem, plain.but(alpha=right)).diagnosis.needed or math.inf
        plain = plain.but(
            iterations=max(method.iterations, round_up(needed) if needed <= PATIENCE else 100)
        )
        too_large = rounded(1.02 * bowl.alpha_limit, 2, math.ceil)
    else:
        right = best_in_trials(problem, plain)
        larger = round_numbers(1.4 * right, 100 * right, (1, 2, 5))
        short = plain.but(iterations=min(plain.iterations, TRIAL_STEPS // 3))
        worse = (run for run in runs_at(problem, short, larger) if is_unruly(run))
        too_large = next((run.method.alpha for run in worse), larger[-1])
    too_small = rounded(0.55 * right / max(plain.iterations, 1), 1)
    return plain.but(alpha=too_small), plain.but(alpha=right), plain.but(alpha=too_large)


def is_unruly(run: Run) -> bool:
    keeps_rising = (np.diff(run.costs[run.last // 2 :]) > 0).any()
    return run.status == "diverged" or (run.status == "unfinished" and bool(keeps_rising))
