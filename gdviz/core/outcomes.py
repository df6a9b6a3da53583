"""What can become of a run, and the measure by which it has converged."""

from dataclasses import dataclass
from enum import StrEnum

from gdviz.core.method import Method
from gdviz.core.problem import Problem

CLOSE_ENOUGH = 1e-6  # J − J_min, as a part of the problem's height


class Kind(StrEnum):
    CONVERGED = "converged"
    SLOW = "slow"
    VALLEY = "valley"
    ZIGZAG = "zigzag"
    BOUNCING = "bouncing"
    DIVERGING = "diverging"
    TROUGH = "trough"
    HOVERING = "hovering"
    RISEN = "risen"
    UNDER_WAY = "under-way"
    LOCAL_MINIMUM = "local-minimum"
    SADDLE = "saddle"
    PLATEAU = "plateau"
    NO_MINIMUM = "no-minimum"
    UNDEFINED = "undefined"


@dataclass(frozen=True)
class Diagnosis:
    status: str  # converged, unfinished or diverged
    kind: Kind
    needed: int | None = None  # the iteration from which it is converged, where that is known
    settled: float | None = None  # J − J_min, where noise keeps it from converging any further

    @property
    def has_arrived(self) -> bool:
        is_for_good = self.status == "converged" and self.kind is not Kind.HOVERING
        return is_for_good or self.settled is not None


DIVERGED = Diagnosis("diverged", Kind.DIVERGING)


def goal(problem: Problem, method: Method) -> float:
    """The J − J_min at which a run has converged."""
    usual = CLOSE_ENOUGH * problem.height
    if usual and problem.count:
        return usual
    at_start = abs(float(problem.excess(problem.start_of(method))))
    if not usual:  # y is 0 throughout, so only the start has a size to compare with
        return CLOSE_ENOUGH * at_start
    # A function has no data to set its scale, so a start near the minimum tightens the goal.
    return min(usual, max(1e-3 * at_start, 1e-9 * usual))


def limit_of(problem: Problem, method: Method) -> float | None:
    """The α past which this method diverges, where a formula gives it."""
    return method.steady_limit(problem.bowl) if method.is_steady(problem.count) else None
