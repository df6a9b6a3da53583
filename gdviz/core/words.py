"""Numbers as people read them."""

import math
from collections.abc import Callable


def show(value: float, digits: int = 4) -> str:
    """
    >>> show(0.07656517), show(-1632210.76), show(1.5e-7), show(2.0)
    ('0.07657', '−1,632,211', '1.5e-7', '2')
    """
    if math.isinf(value):
        return "∞"
    size = abs(value)
    text = f"{size:,.0f}" if 10 ** (digits - 1) <= size < 1e10 else f"{size:.{digits}g}"
    return ("−" if value < 0 else "") + short_exponent(text)


def exact(value: float) -> str:
    """The shortest text that reads back as this number.

    >>> exact(2.0), exact(1e-07), exact(0.1 + 0.2)
    ('2', '1e-7', '0.30000000000000004')
    """
    return short_exponent(repr(value).removesuffix(".0"))


def short_exponent(text: str) -> str:
    mantissa, _, exponent = text.partition("e")
    return f"{mantissa}e{int(exponent)}" if exponent else mantissa


def subscript(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def superscript(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def counted(count: int, noun: str) -> str:
    return f"{show(count)} {noun}{'' if count == 1 else 's'}"


def about(count: int) -> str:
    """
    >>> about(1234), about(41_300_000), about(899_300_000_000), about(2 * 10**15)
    ('1,200', '41 million', '900 billion', '2,000 trillion')
    """
    rough = rounded(count, 2)
    for size, word in ((1e12, "trillion"), (1e9, "billion"), (1e6, "million")):
        if rough >= size:
            return f"{show(rough / size)} {word}"
    return show(rough)


def rounded(value: float, digits: int, way: Callable[[float], int] = round) -> float:
    """A positive number to so many significant digits, by `round`, `floor` or `ceil`."""
    exponent = math.floor(math.log10(value)) - digits + 1
    return float(f"{way(round(value / 10.0**exponent, 9))}e{exponent}")
