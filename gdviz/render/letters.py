"""A course's own letters for the learning rate and the cost.

Everything is worded with α and J. The letters are put in last, into all but the user's own text.
"""

import re
from typing import Any, TypeVar

from gdviz.state.settings import Settings

Part = TypeVar("Part")

# Tags and quotations are matched only so that they are passed over.
LETTER = re.compile(r"<[a-z/][^>]*>|“[^”]*”|(?<![^\W\d])(?P<letter>[αJ])(?!\w)")
NOT_WORDS = {"bytes", "bits", "key", "defaults", "controls"}
OF_THE_DATA = {"fit", "credit", "about-data", "term-h", "term-theta1", "predict-help", "predict-at"}


def lettered(part: Part, settings: Settings) -> Part:
    """A sentence, some HTML, or a whole scene.

    >>> lettered("Use α = 0.1, so that ∂J/∂b falls", Settings(rate_name="eta", cost_name="l"))
    'Use η = 0.1, so that ∂L/∂b falls'
    """
    letters = settings.letters

    def within(each: Any) -> Any:
        if isinstance(each, str):
            return LETTER.sub(lambda found: letters.get(found["letter"], found[0]), each)
        if isinstance(each, dict):
            kept = NOT_WORDS | OF_THE_DATA
            return {key: value if key in kept else within(value) for key, value in each.items()}
        return list(map(within, each)) if isinstance(each, list | tuple) else each

    return within(part) if letters else part
