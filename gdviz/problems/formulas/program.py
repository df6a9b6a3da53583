"""A tree as a list of operations on numbered slots, and the loop that works through it."""

from typing import Any

import numpy as np

from gdviz.problems.formulas.operations import OPERATIONS
from gdviz.problems.formulas.tree import Node, in_order

NO_SLOT = -1  # the second operand of an operation that takes one


class Program:
    def __init__(self, root: Node, variables: tuple[str, ...]) -> None:
        nodes = in_order(root)
        known = [node for node in nodes if node.value is not None]
        to_do = [node for node in nodes if node.parts and node.value is None]
        slots = {node: variables.index(node.name) for node in nodes if node.kind == "variable"}
        slots |= {node: len(variables) + place for place, node in enumerate(known)}
        self.rest = [node.value for node in known]  # The slots after the variables' own.

        # A slot is used again once its value is spent, so few large arrays are alive at once.
        last_user = {part: node for node in to_do for part in node.parts}
        free: list[int] = []
        steps = []
        for node in to_do:
            kind, parts = node.kind, node.parts
            if kind == "^" and parts[1].value == 2:
                kind, parts = "*", (parts[0], parts[0])
            first, second = (*(slots[part] for part in parts), NO_SLOT)[:2]
            free += {slots[part] for part in parts if part.parts and last_user[part] is node}
            if not free:
                free.append(len(variables) + len(self.rest))
                self.rest.append(None)
            slots[node] = free.pop()
            steps.append((OPERATIONS[kind], first, second, slots[node]))

        self.float_steps = [(operation.on_floats, *places) for operation, *places in steps]
        self.array_steps = [(operation.on_arrays, *places) for operation, *places in steps]
        self.result = slots[root]

    def run(self, *values: Any) -> Any:
        for value in values:
            if type(value) is not float:
                return self.follow(self.array_steps, [np.asarray(v, float) for v in values])
        try:
            return self.follow(self.float_steps, values)
        except (ArithmeticError, ValueError):
            with np.errstate(all="ignore"):
                return float(self.follow(self.array_steps, values))

    def follow(self, steps: list[Any], values: Any) -> Any:
        slots = [*values, *self.rest]
        for operation, first, second, target in steps:
            if second == NO_SLOT:
                slots[target] = operation(slots[first])
            else:
                slots[target] = operation(slots[first], slots[second])
        return slots[self.result]
