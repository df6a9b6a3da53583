"""What happened in a run. Every test is of a ratio, so the data's units play no part."""

import math

import numpy as np

from gdviz.core.arrays import Array
from gdviz.core.closed_form import ClosedForm
from gdviz.core.descent import Recording
from gdviz.core.looking import by_looking_around
from gdviz.core.method import Method
from gdviz.core.observing import by_observation
from gdviz.core.outcomes import DIVERGED, Diagnosis, Kind, goal, limit_of
from gdviz.core.problem import Problem

Trajectory = ClosedForm | Recording

NARROW = 10  # the condition number from which a bowl counts as a valley
NEVER = 1e11  # iterations; at the limit, only rounding would ever end the bouncing


def end_of(path: Trajectory) -> tuple[Array, float]:
    """The last θ, as it was descended, and its J."""
    (theta,), (cost,) = path.at(np.array([path.last]))
    return theta, cost


def is_past_its_limit(problem: Problem, method: Method) -> bool:
    """Whether it must diverge. Along an axis where it starts at the minimum, nothing can grow."""
    limit, bowl = limit_of(problem, method), problem.bowl
    if not (bowl and limit and method.alpha > limit * (1 + 1e-15)):
        return False
    is_unstable = method.alpha * bowl.curvatures > limit * bowl.steepest
    return bool(bowl.distances(problem.start_of(method))[is_unstable].any())


def diagnose(path: Trajectory) -> Diagnosis:
    problem, method = path.problem, path.method
    if is_past_its_limit(problem, method):
        return DIVERGED
    if isinstance(path, ClosedForm):
        found = by_theory(path)
    elif problem.region is None:
        found = by_observation(path)
    else:
        found = by_looking_around(path)
    if found.status == "converged" and problem.bowl and not problem.bowl.is_unique:
        return Diagnosis("converged", Kind.TROUGH, found.needed)
    limit = limit_of(problem, method)
    is_at_limit = limit and math.isclose(method.alpha, limit, rel_tol=1e-12)
    if is_at_limit and found.status == "unfinished" and (found.needed or math.inf) > NEVER:
        return Diagnosis("unfinished", Kind.BOUNCING)
    return found


def by_theory(path: ClosedForm) -> Diagnosis:
    enough, last = goal(path.problem, path.method), path.last
    needed = 0 if path.excess(0) <= enough else path.needed(enough)
    if needed is not None and needed <= last:
        zigzags = any(mode.flips and mode.excess(2) > enough for mode in path.modes)
        return Diagnosis("converged", Kind.ZIGZAG if zigzags else Kind.CONVERGED, needed)
    slowest = slowest_axis(path)
    looks_flat = path.excess(last // 2) - path.excess(last) < 0.05 * path.excess(0)
    if path.modes[slowest].flips:
        kind = Kind.ZIGZAG
    elif path.bowl.steepest >= NARROW * path.bowl.curvatures[slowest] and last > 1 and looks_flat:
        kind = Kind.VALLEY
    else:
        kind = Kind.SLOW
    return Diagnosis("unfinished", kind, needed)


def slowest_axis(path: ClosedForm) -> int:
    """The one that holds the most of what is left of J."""
    return int(np.argmax([mode.excess(path.last) for mode in path.modes]))
