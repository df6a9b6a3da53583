"""Typed formulas. They arrive in links, so they become a list of operations and never run as code.

>>> valley = parse("(1 − x)² + 100(y − x²)²", ("x", "y"))
>>> valley.value(0.0, 1.0)
101.0
>>> valley.derivative("y").shown()
'200(y − x²)'
"""

from gdviz.problems.formulas.expression import Expression, parse

__all__ = ["Expression", "parse"]
