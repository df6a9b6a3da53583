"""Plain batch descent on a bowl, without the loop.

Along each axis of the bowl, a step multiplies the distance to the minimum by 1 − αλ. So after
k steps the distance is (1 − αλ)ᵏ times what it was, and any iteration costs the same to find.
"""

import math
import sys
from collections.abc import Callable

import numpy as np

from gdviz.core.arrays import Array, Indices
from gdviz.core.bowl import ROUNDING, Bowl
from gdviz.core.method import Method
from gdviz.core.problem import Problem

LOG_OF_ZERO = -800.0  # exp gives exactly 0, and unlike −∞ it can be multiplied by iteration 0
LOG_OF_LARGEST = math.log(sys.float_info.max)
LOG_OF_HALF = math.log(0.5)
FOREVER = 2**62


class Mode:
    """The part of a run that lies along one axis."""

    def __init__(self, curvature: float, distance: float, alpha: float) -> None:
        shrink = alpha * curvature
        self.flips = shrink > 1 and distance != 0  # it overshoots at every step: the zig-zag
        # Logarithms keep the digits of a factor such as 1 − 1e-20, and never overflow.
        if abs(shrink - 1) <= ROUNDING or distance == 0:
            self.log_factor = LOG_OF_ZERO
        else:
            self.log_factor = math.log(shrink - 1) if self.flips else math.log1p(-shrink)
        first_excess = curvature * distance * distance / 2
        self.log_excess = math.log(first_excess) if first_excess else -math.inf

    def excess(self, iteration: int) -> float:
        exponent = self.log_excess + 2 * iteration * self.log_factor
        return math.exp(exponent) if exponent < LOG_OF_LARGEST else math.inf


class ClosedForm:
    """The path of plain batch descent, up to its tolerance or its last finite value."""

    beyond = None  # `Recording`'s first θ with no finite J; here the path stops short of it

    def __init__(self, problem: Problem, bowl: Bowl, method: Method) -> None:
        self.problem, self.bowl, self.method = problem, bowl, method
        self.start = problem.start_of(method)
        self.distances = bowl.distances(self.start)
        axes = zip(bowl.curvatures.tolist(), self.distances.tolist(), strict=True)
        self.modes = [Mode(curvature, distance, method.alpha) for curvature, distance in axes]
        self.last = first_where(self.overflows, method.iterations + 1) - 1
        if tolerance := method.tolerance:
            # Each step gains less than the one before, until the run starts to lose.
            step = first_where(lambda k: self.gain(k) < tolerance, self.last)
            if step < self.last and self.gain(step) > -tolerance:
                self.last = step + 1

    def excess(self, iteration: int) -> float:
        total = 0.0
        for mode in self.modes:  # a plain loop, as the searches call this a hundred times a run
            total += mode.excess(iteration)
        return total

    def gain(self, iteration: int) -> float:
        return self.excess(iteration) - self.excess(iteration + 1)

    def overflows(self, iteration: int) -> bool:
        growth = iteration * max(mode.log_factor for mode in self.modes)
        return growth >= LOG_OF_LARGEST or self.excess(iteration) == math.inf

    def needed(self, excess: float) -> int | None:
        """The first iteration with J − J_min no greater than this, if a stable run has one."""
        iteration = first_where(lambda k: self.excess(k) <= excess, FOREVER)
        return iteration if iteration < FOREVER else None

    def at(self, iterations: Indices) -> tuple[Array, Array]:
        """θ and J."""
        log_factors = [mode.log_factor for mode in self.modes]
        exponents = np.multiply.outer(log_factors, iterations.astype(float))
        left = np.exp(exponents)  # the size of (1 − αλ)ᵏ
        root_excess = np.exp([mode.log_excess / 2 for mode in self.modes])
        costs = self.bowl.min_cost + np.square(left * root_excess[:, None]).sum(axis=0)
        # Measure from the nearer end of the path, so that no digits cancel.
        is_early = iterations * max(log_factors) >= LOG_OF_HALF
        is_early |= not self.bowl.is_unique
        # `left` becomes (1 − αλ)ᵏ with its sign, less 1 where it is measured from the start.
        for axis, mode in enumerate(self.modes):
            if mode.flips:
                left[axis] = left[axis] * (1 - 2 * (iterations & 1)) - is_early
            else:
                np.expm1(exponents[axis], out=left[axis], where=is_early)
        thetas = (self.bowl.directions.T * self.distances) @ left
        thetas += np.where(is_early, self.start[:, None], self.bowl.best[:, None])
        return thetas.T, costs


def first_where(holds: Callable[[int], bool], stop: int) -> int:
    """The least k below `stop` from which `holds` is true, or else `stop`."""
    if stop == 0 or not holds(stop - 1):
        return stop
    low, high = -1, 0  # it is false at `low`, and will be true at `high`
    while not holds(high):
        low, high = high, min(8 * high + 1, stop - 1)
    while high - low > 1:  # `bisect` would not do: under WebAssembly it counts in 32 bits
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high
