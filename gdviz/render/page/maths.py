"""A formula's plain text, typeset as HTML: variables in italics, and fractions stacked."""

import re
from collections.abc import Mapping
from functools import lru_cache

from markupsafe import Markup, escape

FRACTION = r"(?P<over>(?<![\w.])\d[\d.,e-]*)/(?P<under>2m|m|2)(?= )"
NUMBER = r"\d[\d.,]*(?:e-?\d+)?"
WORD = r"(?P<word>[^\W\d_Σ₀-₉ⱼ⁰-⁹¹²³]+)(?P<index>[₀-₉ⱼ]*)"
PIECE = re.compile(f"{FRACTION}|{NUMBER}|{WORD}|.", re.DOTALL)
SIGNS = {"Σ": "sum", "·": "times"}
LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉ⱼ", "0123456789j")


@lru_cache(maxsize=64)
def typeset(text: str, stacks: bool = False, labels: tuple[tuple[str, str], ...] = ()) -> Markup:
    """`stacks` is for a cost's 1/2m, where all of 2m divides. `labels` go under those symbols."""
    whole = Markup('<span class="whole">{}</span>')
    terms = (marked(term, stacks, dict(labels)) for term in terms_of(text))
    return Markup().join(map(whole.format, terms))


def terms_of(text: str) -> list[str]:
    """The pieces between which a line may break.

    >>> terms_of("J = (a + b)·sin(x) − 1")
    ['J = (a + b)', '·sin(x)', ' − 1']
    """
    terms, depth = [""], 0
    for place, letter in enumerate(text):
        if not depth and (
            text.startswith((" + ", " − "), place) or text[place - 1 : place + 1] == ")·"
        ):
            terms.append("")
        depth += (letter == "(") - (letter == ")")
        terms[-1] += letter
    return terms


def marked(text: str, stacks: bool, labels: Mapping[str, str]) -> Markup:
    """
    >>> print(marked("ln(θ₀) < 1e-3", False, {}))
    ln(<var>θ</var><sub>0</sub>) &lt; 1e-3
    """
    pieces = []
    for found in PIECE.finditer(text):
        piece = escape(found[0])
        if found["over"] and stacks:
            parts = Markup('<span class="fraction"><span>{}</span><i>/</i><span>{}</span></span>')
            piece = parts.format(found["over"], marked(found["under"], False, {}))
        elif found["word"]:
            piece = symbol(found["word"], found["index"], labels)
        elif found[0] in SIGNS:
            piece = Markup('<span class="{}">{}</span>').format(SIGNS[found[0]], found[0])
        pieces.append(piece)
    return Markup().join(pieces)


def symbol(word: str, index: str, labels: Mapping[str, str]) -> Markup:
    if word + index not in labels and len(word) == 2 and word.endswith("x"):  # wx is w times x
        return symbol(word[0], "", labels) + symbol("x", index, labels)
    shown = Markup("<var>{}</var>").format(word) if len(word) == 1 else escape(word)
    if index:
        shown += Markup("<sub>{}</sub>").format(index.translate(LOWERED))
    if label := labels.get(word + index):
        return Markup('<span class="labelled" data-label="{}">{}</span>').format(label, shown)
    return shown
