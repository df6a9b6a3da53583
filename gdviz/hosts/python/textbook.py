"""The model, its cost and its gradient, for checking one's own code against.

Each takes the settings that choose the cost, such as `loss` and `l2`, as keywords.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gdviz.core.arrays import Array, as_columns, as_numbers, as_theta
from gdviz.core.method import Method
from gdviz.core.problem import Problem
from gdviz.hosts.python.arguments import dataset_from, pop_settings, refuse_settings
from gdviz.problems.choice import new_problem
from gdviz.problems.least_squares.problem import LeastSquares
from gdviz.problems.linear import LinearFit
from gdviz.problems.objective import Objective


def problem_from(caller: str, x: ArrayLike, y: ArrayLike, given: dict[str, Any]) -> Problem:
    objective = pop_settings(Objective, given)
    refuse_settings(caller, [*given, "function"] if objective.function else given)
    return new_problem(objective, dataset_from(x, y, objective)).seen_by(Method())


def point_by_point(problem: Problem) -> Problem:
    """The sums as one would do them by hand, which round as one's own code does."""
    if isinstance(problem, LeastSquares):
        return LinearFit(problem.inputs, problem.objective)
    return problem


def hypothesis(x: ArrayLike, theta: ArrayLike) -> Array:
    """h(x) = θ₀ + θ₁x, or with a column of x for each further θ, θ₀ + θ₁x₁ + θ₂x₂ + …

    >>> hypothesis([10, 20, 30], (3, 5))
    array([ 53., 103., 153.])
    """
    x, theta = as_numbers(x, "x"), as_numbers(theta, "theta").ravel()
    has_columns = x.ndim == 2 and len(theta) == x.shape[1] + 1 > 2
    theta = theta if has_columns else as_theta(theta, 2)
    heights: Array = theta[0] + (x @ theta[1:] if has_columns else theta[1] * x)
    return heights


def cost(x: ArrayLike, y: ArrayLike, theta: ArrayLike, **settings: Any) -> float:
    """By default, J = (1/2m) Σ (h(xᵢ) − yᵢ)².

    >>> cost([2], [10], (3, 5)), cost([2], [10], (3, 5), loss="mse")
    (4.5, 9.0)
    """
    problem = point_by_point(problem_from("cost", x, y, settings))
    return float(problem.cost(as_theta(theta, problem.size)))


def gradient(x: ArrayLike, y: ArrayLike, theta: ArrayLike, **settings: Any) -> tuple[float, ...]:
    """By default, ∂J/∂θ₀ = (1/m) Σ (h(xᵢ) − yᵢ)  and  ∂J/∂θ₁ = (1/m) Σ (h(xᵢ) − yᵢ)·xᵢ.

    >>> gradient([2], [10], (3, 5))
    (3.0, 6.0)
    """
    problem = point_by_point(problem_from("gradient", x, y, settings))
    return tuple(problem.gradient(as_theta(theta, problem.size)).tolist())


def best_fit(x: ArrayLike, y: ArrayLike, **settings: Any) -> tuple[float, ...]:
    """The θ with the lowest J, found without gradient descent.

    >>> best_fit([1, 2, 3], [3, 5, 7])
    (1.0, 2.0)
    """
    problem = problem_from("best_fit", x, y, settings)
    if not problem.minimum:
        raise ValueError(f"There is no best fit: {problem.why_no_minimum}")
    return tuple(problem.minimum.theta.tolist())


def alpha_limit(x: ArrayLike, **settings: Any) -> float:
    """2/λ_max. With a larger α, batch descent on a squared loss diverges.

    >>> alpha_limit([2])
    0.4
    """
    bowl = problem_from("alpha_limit", x, np.zeros(len(as_columns(x, "x"))), settings).bowl
    if not bowl:
        raise ValueError("Only least squares has a formula for the limit of α")
    return bowl.alpha_limit
