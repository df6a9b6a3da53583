"""A tree as text: for people to read, or as code in a script for download."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from gdviz.core.words import exact, short_exponent
from gdviz.problems.formulas.tree import Node, in_order

# How tightly a piece of text holds together. A looser piece needs brackets inside a tighter one.
SUM, QUOTIENT, PRODUCT, POWER, ATOM = range(5)
RAISE = str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


class Piece(NamedTuple):
    text: str
    hold: int = ATOM

    def within(self, hold: int) -> str:
        return self.text if self.hold >= hold else f"({self.text})"

    def after_sign(self, hold: int) -> str:
        return f"({self.text})" if self.text[0] in "-−" else self.within(hold)


class Syntax(NamedTuple):
    prefix: str
    signs: dict[str, str]
    constants: dict[str, str]


LANGUAGES = {
    "numpy": Syntax("np.", {"^": "**"}, {"pi": "np.pi", "e": "np.e"}),
    "r": Syntax("", {}, {"pi": "pi", "e": "exp(1)"}),
    "octave": Syntax("", {"*": ".*", "/": "./", "^": ".^"}, {"pi": "pi", "e": "exp(1)"}),
}


def written(root: Node, piece_of: Callable[[Node, list[Piece]], Piece]) -> str:
    pieces: dict[Node, Piece] = {}
    for node in in_order(root):
        pieces[node] = piece_of(node, [pieces[part] for part in node.parts])
    return pieces[root].text


def code_piece(language: Syntax, names: Mapping[str, str], node: Node, parts: list[Piece]) -> Piece:
    kind = "*" if node.kind == "chain" else node.kind
    sign = language.signs.get(kind, kind)
    match kind, parts:
        case "number", _:
            text = exact(node.value or 0.0)
            return Piece(text, PRODUCT if text[0] == "-" else ATOM)
        case "constant", _:
            return Piece(language.constants[node.name])
        case "variable", _:
            return Piece(names.get(node.name, node.name))
        case "negate", [inner]:
            return Piece(f"-{inner.after_sign(PRODUCT)}", PRODUCT)
        case "+" | "-", [left, right]:
            return Piece(f"{left.text} {sign} {right.after_sign(PRODUCT)}", SUM)
        case "*" | "/", [left, right]:
            return Piece(f"{left.within(PRODUCT)} {sign} {right.after_sign(POWER)}", PRODUCT)
        case "^", [left, right]:
            return Piece(f"{left.within(ATOM)}{sign}{right.within(ATOM)}", POWER)
    return Piece(f"{language.prefix}{kind}({parts[0].text})")


def shown_piece(names: Mapping[str, str], node: Node, parts: list[Piece]) -> Piece:
    match node.kind, parts:
        case "number", _:
            text = short_exponent(f"{node.value:.15g}").replace("-", "−")
            return Piece(text, PRODUCT if text[0] == "−" or "e" in text else ATOM)
        case "constant", _:
            return Piece("π" if node.name == "pi" else node.name)
        case "variable", _:
            return Piece(names.get(node.name, node.name))
        case "negate", [inner]:
            return Piece(f"−{inner.after_sign(QUOTIENT)}", max(QUOTIENT, min(inner.hold, PRODUCT)))
        case "+", [left, right]:
            is_negative = right.text[0] == "−"
            return Piece(f"{left.text} {'+−'[is_negative]} {right.text[is_negative:]}", SUM)
        case "-", [left, right]:
            return Piece(f"{left.text} − {right.after_sign(QUOTIENT)}", SUM)
        case "*" | "chain", [left, right]:
            return shown_product(left, right)
        case "/", [left, right]:
            return Piece(f"{left.within(QUOTIENT)}/{right.after_sign(POWER)}", QUOTIENT)
        case "^", [left, right]:
            if re.fullmatch(r"−?\d+", right.text):
                return Piece(left.within(ATOM) + right.text.translate(RAISE), POWER)
            return Piece(f"{left.within(ATOM)}^{right.within(ATOM)}", POWER)
        case "abs", [inner] if "|" not in inner.text:
            return Piece(f"|{inner.text}|")
        case "sqrt", [inner]:
            return Piece(f"√({inner.text})")
    return Piece(f"{node.kind}({parts[0].text})")


def shown_product(left: Piece, right: Piece) -> Piece:
    first, second = left.within(PRODUCT), right.after_sign(QUOTIENT)
    hold = QUOTIENT if right.hold == QUOTIENT else PRODUCT
    if hold == QUOTIENT and second.startswith("1/"):
        return Piece(first + second[1:], hold)
    # 2x and 100(y − x²) need no dot; x·y, 2·3 and 2·exp(x) read better with one.
    is_number = re.fullmatch(r"−?[\d.]+", first)
    can_touch = is_number and not re.match(r"[\de|]|[a-z]{3}", second)
    return Piece(f"{first}{'' if can_touch else '·'}{second}", hold)
