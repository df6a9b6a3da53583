"""Judges the next θ that a student worked out by hand, each number on its own."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from gdviz.core.arrays import Array
from gdviz.core.numerals import read_decimal, slack_of
from gdviz.core.words import counted
from gdviz.mistakes.readings import Reading, is_penalised
from gdviz.mistakes.slips import SLIPS, Slip, Steps
from gdviz.mistakes.step import Step

SHOWN = 1e-6  # The page gives θ to seven digits, and the student starts from those.
# How a typed number can stand to the true one.
RIGHT, ROUGH, CLOSE, OFF = "right", "too rough to judge", "nearly right", "off"
ADVICE = {
    OFF: "None of the usual mistakes gives that. Check the sums.",
    CLOSE: "Keep more digits along the way, and round only at the end.",
    ROUGH: "Type more digits, so that the step shows in them.",
}


@dataclass(frozen=True)
class Judgement:
    response: str
    is_right: bool = False
    changes: dict[str, Any] = field(default_factory=dict)  # to the settings, that make it right


@dataclass(frozen=True)
class Answer:
    step: Step
    numbers: list[tuple[float, float]]  # Each with half a unit of its last digit.

    def marks(self, target: Array) -> list[str]:
        typed = zip(self.step.problem.free, self.numbers, strict=True)
        return [mark(*number, self.step.theta[j], target[j]) for j, number in typed]

    def is_at(self, target: Array) -> bool:
        return set(self.marks(target)) == {RIGHT}


def mark(typed: float, slack: float, before: float, after: float) -> str:
    error, move, doubt = abs(typed - after), abs(after - before), SHOWN * abs(before)
    if error <= 1e-9 * move + 1e-12 * abs(before):
        return RIGHT
    if error <= slack * (1 + 1e-9) + doubt:
        # 1 is 1.133 rounded, but so it would be for many a wrong step.
        return RIGHT if 5 * slack <= (move if move > doubt else abs(after)) else ROUGH
    return CLOSE if error <= min(20 * slack, move / 100) else OFF


def read_answer(text: str) -> tuple[float, float]:
    """A number with half a unit of its last digit. A fraction of whole numbers is exact."""
    above, slash, below = text.partition("/")
    number = read_decimal(above)
    divisor = float(read_decimal(below)) if slash else 1.0
    if not divisor:
        raise ValueError(f"“{text}” divides by 0")
    is_exact = slash and slack_of(number) >= 0.5
    value, slack = float(number) / divisor, 0.0 if is_exact else slack_of(number) / abs(divisor)
    if not (math.isfinite(value) and math.isfinite(slack)):
        raise ValueError(f"“{text}” is too large")
    return value, slack


def judge(step: Step, typed: Sequence[str]) -> Judgement:
    names = [step.problem.names[j] for j in step.problem.free]
    if len(typed) != len(names):
        return Judgement(f"This step needs {counted(len(names), 'number')}.")
    numbers = []
    for name, text in zip(names, typed, strict=True):
        try:
            numbers.append(read_answer(text))
        except ValueError as error:
            return Judgement(f"{name}: {error}.")
    answer = Answer(step, numbers)
    if not np.isfinite(step.result).all():
        return Judgement("There is no next θ: the gradient here is too large, or has no value.")
    if answer.is_at(step.result):
        return Judgement("Right, to the digits you typed.", is_right=True)
    for other in other_costs(step):
        if answer.is_at(step.taken(other.problem.gradient(step.theta, step.rows))):
            response = (
                f"That is right for {other.problem.formula}, but here {step.problem.formula}."
            )
            return Judgement(response, changes=other.changes)
    if causes := dict.fromkeys(cause for cause, theta in wrong_steps(step) if answer.is_at(theta)):
        return Judgement(" Or: ".join(causes))
    return Judgement(marks_in_words(names, answer.marks(step.result)))


def other_costs(step: Step) -> Iterator[Reading]:
    reading = Reading(step.problem)
    yield from map(reading.under, list(reading.multiples)[1:])
    if is_penalised(step.problem):
        yield reading.but(l1=0.0, l2=0.0)
    yield from reading.other_losses()


def wrong_steps(step: Step) -> Iterator[tuple[str, Array]]:
    forgotten = "α is missing: multiply the gradient by α before you subtract it."
    yield forgotten, step.taken(step.gradient, rate=1.0)
    for slip in SLIPS:
        if slip.happens_by_hand and slip.suits(step.problem):
            yield slip.told(step.problem.names), result_of(slip, step)


def result_of(slip: Slip, step: Step) -> Array:
    """A slip may use new values too early, so each pass settles at least one more of them."""
    after = step.result
    for _ in step.theta:
        steps = Steps(step.problem, step.theta[None], after[None], step.rows)
        last, after = after, step.taken(slip.gradient(steps)[0])
        if (after == last).all():
            break
    return after + (step.theta - step.previous) if slip.repeats_last_step else after


def marks_in_words(names: list[str], marks: list[str]) -> str:
    sentences = []
    for kind in dict.fromkeys(marks):
        *others, last = (name for name, each in zip(names, marks, strict=True) if each == kind)
        who = f"{', '.join(others)} and {last} are" if others else f"{last} is"
        sentences.append(f"{who} {kind}.")
    return " ".join([*sentences, next(ADVICE[kind] for kind in ADVICE if kind in marks)])
