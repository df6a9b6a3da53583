"""Reads tokens into a tree. What people read in two ways, such as 1/2x, is refused.

sum     = product {("+" | "-") product}
product = signed {("*" | "/") signed | power}
signed  = {"+" | "-"} power
power   = atom [raised | "^" signed]
atom    = number | name | function group | "√" atom | group | "|" sum "|"
"""

import math

from gdviz.problems.formulas.tokens import Token, tokens_of, typo
from gdviz.problems.formulas.tree import Node, apply, constant, number, variable

MAX_DEPTH = 20

CLOSERS = {"(": ")", "[": "]", "{": "}", "|": "|"}
OPENS_A_FACTOR = {"number", "variable", "constant", "function", "√", *CLOSERS}


class Reader:
    def __init__(self, text: str, variables: tuple[str, ...]) -> None:
        self.text = text
        self.tokens = tokens_of(text, variables)
        self.place = 0
        self.inside: list[str] = []  # The brackets, powers and roots that are open.

    @property
    def next(self) -> Token:
        return self.tokens[self.place]

    @property
    def last(self) -> Token:
        return self.tokens[self.place - 1]

    def take(self) -> Token:
        self.place += 1
        return self.last

    def whole(self) -> Node:
        if self.next.kind == "end":
            raise ValueError("type a formula")
        node = self.sum()
        if self.next.kind != "end":
            raise blame(self.next, "closes a bracket that was never opened")
        return node

    def sum(self) -> Node:
        first, node = self.next, self.product()
        while self.next.kind in ("+", "-"):
            node = self.checked(first, apply(self.take().kind, node, self.product()))
        return node

    def product(self) -> Node:
        first, node = self.next, self.signed()
        while self.next.kind in ("*", "/") or self.factor_follows():
            if self.next.kind == "number":
                raise blame(self.next, "needs a sign before it, such as * or ^")
            sign = "*" if self.factor_follows() else self.take().kind
            right = self.signed()
            node = self.checked(first, apply(sign, node, right))
            if sign == "/" and self.factor_follows():
                is_set_apart = self.next.start > self.last.end or self.next.kind in CLOSERS
                if node.value is None or right.kind != "number" or not is_set_apart:
                    raise blame(self.next, "could be above or below the /; add brackets or a *")
        return node

    def factor_follows(self) -> bool:
        brackets = [sign for sign in self.inside if sign in CLOSERS]
        closes_bars = self.next.kind == "|" and brackets[-1:] == ["|"]
        return self.next.kind in OPENS_A_FACTOR and not closes_bars

    def signed(self) -> Node:
        is_negative = False
        while self.next.kind in ("+", "-"):
            is_negative ^= self.take().kind == "-"
        node = self.power()
        return apply("negate", node) if is_negative else node

    def power(self) -> Node:
        first, node = self.next, self.atom()
        if self.next.kind == "raised":
            exponent = self.checked(self.next, number(float(self.take().meaning)))
        elif self.next.kind == "^":
            self.enter(self.take())
            exponent = self.signed()
            self.inside.pop()
            # x^2y is plainly x²·y, but e^2x and x^ab may be meant either way.
            is_plain = self.last.kind == "number" and node.value is None
            if not is_plain:
                self.refuse_a_touching_factor("power")
        else:
            return node
        if self.next.kind in ("raised", "^"):
            raise blame(self.next, "is a power of a power; add brackets")
        return self.checked(first, apply("^", node, exponent))

    def atom(self) -> Node:
        token = self.next
        if token.kind == "end" or (self.place and token.kind in ")]}"):
            raise blame(self.last, "needs a value after it")
        if token.kind not in OPENS_A_FACTOR:
            raise blame(token, "needs a value before it")
        self.take()
        match token.kind:
            case "number":
                return self.checked(token, number(float(token.meaning)))
            case "variable":
                return variable(token.meaning)
            case "constant":
                return constant(token.meaning)
            case "function":
                return self.checked(token, self.call(token))
            case "√":
                self.enter(token)
                node = self.checked(token, apply("sqrt", self.atom()))
                self.inside.pop()
                self.refuse_a_touching_factor("root")
                return node
            case "|":
                return apply("abs", self.group(token))
        return self.group(token)

    def call(self, function: Token) -> Node:
        exponent = None  # As in sin²(x) and sin^2(x).
        if self.next.kind == "^" and self.tokens[self.place + 1].kind == "number":
            self.take()
            exponent = number(float(self.take().meaning))
        elif self.next.kind == "raised" and self.next.meaning.isdigit():
            exponent = number(float(self.take().meaning))
        if self.next.kind not in CLOSERS:
            raise blame(function, f"needs brackets after it, as in {function.typed}(x)")
        opened = self.place
        node = apply(function.meaning, self.atom())
        commas = [token for token in self.tokens[opened : self.place] if "," in token.typed]
        if function.meaning == "log" and commas:
            raise blame(commas[0], "could give a base, which log does not take; use a point")
        return apply("^", node, self.checked(function, exponent)) if exponent else node

    def group(self, opener: Token) -> Node:
        self.enter(opener)
        node = self.sum()
        self.inside.pop()
        if self.next.kind == "end":
            raise blame(opener, "is never closed")
        if self.take().kind != CLOSERS[opener.kind]:
            raise blame(self.last, f"does not match the “{opener.typed}” before it")
        return node

    def enter(self, token: Token) -> None:
        self.inside.append(token.kind)
        if len(self.inside) > MAX_DEPTH:
            raise blame(token, f"is past the limit of {MAX_DEPTH} levels of brackets and powers")

    def refuse_a_touching_factor(self, what: str) -> None:
        is_closed = self.last.kind in CLOSERS.values()
        if self.factor_follows() and self.next.start == self.last.end and not is_closed:
            raise blame(self.next, f"could be inside or outside the {what}; add brackets or a *")

    def checked(self, first: Token, node: Node) -> Node:
        """Refuses a part, from `first` to here, that has no value whatever the variables are."""
        if node.value is None or math.isfinite(node.value):
            return node
        is_overflow = math.isinf(node.value) and all(part.value for part in node.parts)
        complaint = "is too large: numbers end near 1e308" if is_overflow else "has no value"
        raise typo(self.text[first.start : self.last.end], first.start, complaint)


def blame(token: Token, complaint: str) -> ValueError:
    return typo(token.typed, token.start, complaint)
