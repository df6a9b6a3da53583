"""Looks for the rule that made a path. Every right rule is tried before any slip."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, product

from gdviz.core.arrays import Array
from gdviz.core.method import Method
from gdviz.core.optimizers import OPTIMIZERS
from gdviz.mistakes.precision import Precision, by_column, precisions_of
from gdviz.mistakes.rates import Rates
from gdviz.mistakes.readings import Reading
from gdviz.mistakes.slips import ALIASED, SLIPS, Slip
from gdviz.mistakes.trial import Rule, Trial

PLAIN = Method()
USUAL_MOMENTA = (0.9, 0.5, 0.8, 0.95, 0.99)
CONVINCING = 4  # rows, from which a match is no accident even with a free choice of α


@dataclass(frozen=True)
class Finding:
    trial: Trial
    rule: Rule | None  # None: no rule explains every step.
    alpha: float | None  # None: the path does not show it.
    loss: str | None
    has_other_alpha: bool = False  # than the one that the student gave

    @property
    def rate(self) -> float | None:
        """What multiplies the gradient of the trial's own loss."""
        return self.alpha and self.alpha * self.trial.reading.multiples[self.loss]


@dataclass(frozen=True)
class Search:
    reading: Reading
    method: Method  # for the constants of optimizers
    rows: Array
    alpha: float | None
    is_one_object: bool = False

    def finding(self) -> Finding:
        precisions = precisions_of(self.rows)
        if len(self.rows) > 1 and (self.rows == self.rows[0]).all():
            return self.of_still_path(precisions[-1])
        if len(self.rows) > 1 and (found := preferred(self.matches(precisions))):
            return with_its_start(found)
        closest = self.closest(precisions[-1])
        return replace(closest, rule=ALIASED) if self.moves_only_once else closest

    @cached_property
    def moves_only_once(self) -> bool:
        """As when only the start was saved as a copy."""
        return len(self.rows) > 2 and bool((self.rows[1:] == self.rows[1]).all())

    def matches(self, precisions: list[Precision]) -> Iterator[Finding | None]:
        for precision in precisions:
            yield self.right(precision) or self.slip(precision, [self.reading, *self.logistic])
        yield self.right(by_column(self.rows))
        if len(self.rows) >= CONVINCING:
            yield self.slip(precisions[-1], self.less_likely)

    @cached_property
    def logistic(self) -> list[Reading]:
        return list(self.reading.as_logistic())

    def trials(self, reading: Reading, precision: Precision) -> list[Trial]:
        orders = (False, True) if reading.problem.size > 1 else (False,)
        return [Trial(reading, self.rows, precision, is_last) for is_last in orders]

    @cached_property
    def less_likely(self) -> list[Reading]:
        scaled = (
            each for usual in (self.reading, *self.logistic) for each in usual.other_scalings()
        )
        return [*self.reading.other_losses(), *scaled]

    def readings(self) -> Iterator[Reading]:
        """Lazily, as most paths match the first."""
        yield self.reading
        yield from self.logistic
        yield from self.less_likely

    def optimizers(self) -> Iterator[Method]:
        for name, rule in OPTIMIZERS.items():
            momenta = USUAL_MOMENTA if "momentum" in rule.constants else ()
            for momentum in dict.fromkeys((self.method.momentum, *momenta)) if rule.memory else ():
                yield self.method.but(optimizer=name, momentum=momentum)

    def right(self, precision: Precision) -> Finding | None:
        plain = (
            (trial, PLAIN) for each in self.readings() for trial in self.trials(each, precision)
        )
        trials = self.trials(self.reading, precision) if len(self.rows) >= CONVINCING else []
        trials += [replace(trial, lacks_start=True) for trial in trials]
        return self.best(chain(plain, product(trials, self.optimizers())))

    def slip(self, precision: Precision, readings: list[Reading]) -> Finding | None:
        if self.moves_only_once:
            return None
        trials = [trial for each in readings for trial in self.trials(each, precision)]
        pairs = (pair for pair in product(trials, SLIPS) if self.can_show(*pair))
        found = self.best(pairs)
        return None if found and found.has_other_alpha and len(self.rows) < CONVINCING else found

    def can_show(self, trial: Trial, slip: Slip) -> bool:
        """Whether there are more numbers to explain than α alone could be fitted to."""
        problem = trial.reading.problem
        steps = len(self.rows) - 1 - slip.repeats_last_step
        return slip.suits(problem) and steps * len(problem.free) > (self.alpha is None)

    def best(self, pairs: Iterator[tuple[Trial, Rule]]) -> Finding | None:
        tried = ((trial, rule, trial.explains(rule)) for trial, rule in pairs)
        return preferred(self.named(trial, rule, rates) for trial, rule, rates in tried if rates)

    def named(self, trial: Trial, rule: Rule, rates: Rates) -> Finding:
        """Steps show only α times the size of the cost, so a given α tells which cost it was."""
        reading = trial.reading
        if self.alpha is None:
            return Finding(trial, rule, rates.simplest(), reading.loss)
        for loss, multiple in reading.multiples.items():
            if rates.allow(self.alpha * multiple):
                return Finding(trial, rule, self.alpha, loss)
        return Finding(trial, rule, rates.simplest(), reading.loss, has_other_alpha=True)

    def of_still_path(self, precision: Precision) -> Finding:
        """It is right only where a step would be too small to show."""
        trials = self.trials(self.reading, precision)
        bowl = self.reading.problem.bowl
        alpha = self.alpha or (1 / bowl.steepest if bowl else PLAIN.alpha)
        for trial in [] if self.is_one_object else trials:
            if trial.opening.rates(PLAIN).allow(alpha):
                return Finding(trial, PLAIN, self.alpha, self.reading.loss)
        return Finding(likelier(*trials), ALIASED, self.alpha, self.reading.loss)

    def closest(self, precision: Precision) -> Finding:
        """For a path that no rule explains: plain descent, as far as it holds."""
        trials = self.trials(self.reading, precision)
        most, found = 0, Finding(likelier(*trials), None, self.alpha, self.reading.loss)
        for trial in trials if len(self.rows) > 1 else []:
            rates = trial.rates(PLAIN)
            if self.alpha is None:
                agreed = rates.steps_in_agreement()
                options = [Finding(trial, None, rates[:agreed].simplest(), self.reading.loss)]
            else:
                options = [Finding(trial, None, self.alpha, n) for n in self.reading.multiples]
            for option in options:
                if option.rate and (steps := rates.steps_at(option.rate)) > most:
                    most, found = steps, option
        return found


def preferred(matches: Iterator[Finding | None]) -> Finding | None:
    """The first at the student's α, or else the first at any."""
    at_any = None
    for found in filter(None, matches):
        if not found.has_other_alpha:
            return found
        at_any = at_any or found
    return at_any


def likelier(as_given: Trial, swapped: Trial | None = None) -> Trial:
    """With no rule to go by, the columns are swapped only if the path then ends far lower."""
    problem = as_given.reading.problem
    if swapped is None or problem.fixed is not None:
        return as_given
    is_far_lower = problem.excess(swapped.thetas[-1]) < problem.excess(as_given.thetas[-1]) / 10
    return swapped if is_far_lower else as_given


def with_its_start(found: Finding) -> Finding:
    """Loops often save θ after the update, so that a start of zeros is missing."""
    trial = found.trial
    if trial.lacks_start or not found.rule or not found.rate or not trial.given[0].any():
        return found
    longer = replace(trial, lacks_start=True)
    rates = longer.opening.rates(found.rule)
    return replace(found, trial=longer) if rates.allow(found.rate) else found
