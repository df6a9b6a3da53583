"""A diagnosis in words. They say what the run shows; what to do about it is for the remedies."""

import numpy as np

from gdviz.core.closed_form import ClosedForm
from gdviz.core.descent import Recording
from gdviz.core.diagnosis import Trajectory, end_of, is_past_its_limit, slowest_axis
from gdviz.core.method import MAX_ITERATIONS
from gdviz.core.observing import BLOWN_UP
from gdviz.core.outcomes import Diagnosis, Kind, limit_of
from gdviz.core.words import about, rounded, show

ON_ITS_WAY = (Kind.SLOW, Kind.VALLEY, Kind.UNDER_WAY)
REASONS = {
    Kind.BOUNCING: "it bounces from side to side, and gets no closer",
    Kind.HOVERING: "it hovers near the minimum without settling",
    Kind.SADDLE: "it rests on a saddle or a hilltop, where the slope is 0 but J falls away",
    Kind.PLATEAU: "it is on a plateau, where the slope is so slight that it hardly moves",
}


def sentence(path: Trajectory, found: Diagnosis) -> str:
    if found.status == "converged":
        return f"Converged at iteration {found.needed:,}{arrival(path, found)}."
    if found.status == "diverged":
        return f"Diverged: {why_diverged(path, found)}."
    if path.method.iterations == 0:
        return "Unfinished: this is the start, and no step has been taken."
    opening = "Unfinished"
    if path.last < path.method.iterations and path.beyond is None:
        opening += f", stopped by the tolerance at iteration {path.last:,}"
    why = foreseen(path, found) if isinstance(path, ClosedForm) else observed(path, found)
    return f"{opening}: {why}.{shortfall(path, found)}"


def shortfall(path: Trajectory, found: Diagnosis) -> str:
    """Where a run that is on its way to the only minimum ends, beside that minimum."""
    problem, best = path.problem, path.problem.minimum
    if found.kind in ON_ITS_WAY and found.settled is None and problem.region is None and best:
        return " " + problem.compare(end_of(path)[0], best.theta, crawler(path, found))
    return ""


def arrival(path: Trajectory, found: Diagnosis) -> str:
    problem, limit = path.problem, limit_of(path.problem, path.method)
    if limit and path.method.alpha > limit * (1 + 1e-12):
        return f", but only from this start: α is past the limit of {show(limit)}"
    if found.kind is Kind.ZIGZAG:
        has_one_axis = isinstance(path, ClosedForm) and len(path.modes) == 1
        return ", hopping from side to side" if has_one_axis else ", zig-zagging across the valley"
    if found.kind is Kind.TROUGH:
        return f", {problem.why_many_minima}"
    if found.kind is Kind.HOVERING:
        return ", but only in passing: it hovers around the minimum"
    if found.kind is Kind.LOCAL_MINIMUM:
        here = end_of(path)[1]
        return f", in a local minimum: J is {show(here)} here and {show(problem.floor)} elsewhere"
    return "" if problem.region is None else ", at the lowest J that is known"


def why_diverged(path: Trajectory, found: Diagnosis) -> str:
    problem, method = path.problem, path.method
    if found.kind is Kind.UNDEFINED:
        return f"step {path.last + 1:,} leaves the function’s domain, and J has no value there"
    limit = limit_of(problem, method)
    if limit and problem.bowl and is_past_its_limit(problem, method):
        # Enough digits to tell the limit from an α just past it.
        digits = next((n for n in range(4, 17) if rounded(limit, n) < method.alpha), 17)
        why = f"α is past the limit of {show(limit, digits)}, where every overshoot grows"
        if problem.size > 2:
            steepest = int(abs(problem.bowl.directions[0]).argmax())
            why += f". J curves most sharply along {problem.role_of(steepest)}"
        return why
    first, last = path.at(np.array([0, path.last]))[1]
    if last <= first:
        return f"at step {path.last + 1:,} J is too large to compute"
    return f"J has grown from {show(first, 3)} to {show(last, 3)}"


def foreseen(path: ClosedForm, found: Diagnosis) -> str:
    """Why it is unfinished, where theory tells how it would go on."""
    needs = estimate(found.needed)
    if found.kind is Kind.BOUNCING:
        return "α is exactly at the limit, so it bounces from side to side for ever"
    if found.kind is Kind.ZIGZAG:
        return f"it overshoots from side to side, but arrives after {needs}"
    if found.kind is Kind.SLOW:
        return f"too slow, as this α needs {needs}"
    slowest = crawler(path, found)
    who = "it" if slowest is None else path.problem.role_of(slowest)
    return f"J looks flat, but {who} is crawling along a narrow valley and needs {needs}"


def estimated(count: int) -> str:
    """A count that a run could be set to is exact, so that it can be tried."""
    return f"about {about(count)}" if count > MAX_ITERATIONS else show(count)


def estimate(needed: int | None) -> str:
    if not needed:
        return "over a million trillion iterations"
    return f"{estimated(needed)} iteration{'s' * (needed > 1)}"


def crawler(path: Trajectory, found: Diagnosis) -> int | None:
    """Of many parameters, the one that moves most along a valley."""
    if isinstance(path, ClosedForm) and found.kind is Kind.VALLEY and path.problem.size > 2:
        return int(abs(path.bowl.directions[slowest_axis(path)]).argmax())
    return None


def observed(path: Recording, found: Diagnosis) -> str:
    """Why it is unfinished, where only the path so far is known."""
    problem, method, costs = path.problem, path.method, path.costs
    if found.settled is not None:
        within = show(found.settled, 2)
        return f"it has reached the minimum, but its steps keep J jittering within {within}"
    if found.kind is Kind.NO_MINIMUM:
        return problem.why_no_minimum
    if found.kind in REASONS:
        return REASONS[found.kind]
    has_shot_up = path.excess.max() > BLOWN_UP * max(path.excess[0], abs(problem.floor))
    if has_shot_up and costs[-1] > costs[0]:
        peak = f"J shot up from {show(costs[0], 3)} to {show(costs.max(), 3)}"
        return peak if costs[-1] == costs.max() else f"{peak}, and ends at {show(costs[-1], 3)}"
    if found.kind is Kind.RISEN:
        risen = f"J ends at {show(costs[-1])}, above the {show(costs[0])} at which it began"
        return risen if method.batch_of(problem.count) else f"its steps overshoot, and {risen}"
    if path.excess[-1] <= 0:
        return f"J is at {show(costs[-1])}, and has not come to rest"
    lowest = "its minimum" if problem.region is None else "the lowest that is known"
    why = f"J is still {show(path.excess[-1], 3)} above {lowest}"
    if method.decay * path.last >= 1:
        why += f", and the decay has cut α to {show(method.rate(method.alpha, path.last), 2)}"
    return why
