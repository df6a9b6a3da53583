"""A formula that has been read: its values, its derivatives and its text."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any

from gdviz.problems.formulas.calculus import differentiate
from gdviz.problems.formulas.grammar import Reader
from gdviz.problems.formulas.program import Program
from gdviz.problems.formulas.tree import Node, in_order
from gdviz.problems.formulas.writing import LANGUAGES, code_piece, shown_piece, written


class Expression:
    """`value` takes one float or array for each of `variables`, in their order.

    It never raises: outside the domain it gives nan, and on overflow ±inf. With arrays, NumPy
    warns of both unless the caller sets `np.errstate`, and the result has only the shape of the
    variables in `used`, and may be one of the arrays given.
    """

    def __init__(self, root: Node, variables: tuple[str, ...]) -> None:
        program = Program(root, variables)
        self.root = root
        self.variables = variables
        self.used = frozenset(node.name for node in in_order(root) if node.kind == "variable")
        self.operations = len(program.float_steps)  # What one value costs, for limits on work.
        self.value: Callable[..., Any] = program.run
        # Where `value` takes 0 × ∞ for 0, `code` gives nan.
        self.may_meet_infinity = any(node.kind == "chain" for node in in_order(root))
        self._derivatives: dict[str, Expression] = {}

    def __repr__(self) -> str:
        return f"<Expression {self.shown()}>"

    def derivative(self, name: str) -> "Expression":
        if name not in self._derivatives:
            self._derivatives[name] = Expression(differentiate(self.root, name), self.variables)
        return self._derivatives[name]

    def with_other(self, other: "Expression") -> Callable[..., Any]:
        """The values of both on arrays, with what they have in common worked out once."""
        return Program(Node("pair", (self.root, other.root)), self.variables).run

    def shown(self, names: Mapping[str, str] | None = None) -> str:
        """Text for people, with the variables renamed by `names`."""
        return written(self.root, partial(shown_piece, names or {}))

    def code(self, language: str, names: Mapping[str, str] | None = None) -> str:
        """An elementwise expression in "numpy", "r" or "octave"."""
        return written(self.root, partial(code_piece, LANGUAGES[language], names or {}))


@lru_cache(maxsize=128)
def parse(text: str, variables: tuple[str, ...]) -> Expression:
    """Raises ValueError, naming the typo and its place."""
    return Expression(Reader(text, variables).whole(), variables)
