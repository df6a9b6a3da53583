import cmath
import math
import random
import re

import numpy as np
import pytest

from gdviz.problems.formulas import parse
from gdviz.problems.formulas.grammar import MAX_DEPTH
from gdviz.problems.formulas.tokens import MAX_LENGTH

XY = ("x", "y")
X, Y = 0.7, 1.9
FUNCTIONS = ["sin", "cos", "tan", "exp", "log", "sqrt", "tanh"]


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("2x", 2 * X),
        ("x² + y⁻¹", X**2 + 1 / Y),
        ("-x^2", -(X**2)),
        ("2^3^2", 512),
        ("2**-x", 2**-X),
        ("x - y - 1", X - Y - 1),
        ("x/y/2", X / Y / 2),
        ("ln(x)", math.log(X)),
        ("3xy", 3 * X * Y),
        ("x^2y", X**2 * Y),
        ("2πx − y×3 · x ÷ 2", 2 * math.pi * X - Y * 3 * X / 2),
        ("(x+1)(y-1)", (X + 1) * (Y - 1)),
        ("xsin(y)", X * math.sin(Y)),
        ("xe^-y", X * math.exp(-Y)),
        ("e^{-x^2}", math.exp(-(X**2))),
        ("2e-3x + 2e", 0.002 * X + 2 * math.e),
        ("½x² + 1/2 y + 1/4(x)", X**2 / 2 + Y / 2 + X / 4),
        ("0,5x", X / 2),
        ("|x - |y|| + 2|x||y|", abs(X - Y) + 2 * X * Y),
        ("sin²(x) + cos^2(y) + sin(x)^2", 2 * math.sin(X) ** 2 + math.cos(Y) ** 2),
        ("√x + √(x+y)", X**0.5 + (X + Y) ** 0.5),
        ("f(x, y) = SIN(X) + 𝑦", math.sin(X) + Y),
        ("np.exp(x) + x.^2.*y", math.exp(X) + X**2 * Y),
    ],
)
def test_formulas_are_read_as_people_mean_them(typed, value):
    assert parse(typed, XY).value(X, Y) == pytest.approx(value, rel=1e-14)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (" ", "type a formula"),
        ("x + sni(y)", "“sni” at character 5 is not known. Did you mean sin?"),
        ("x + z", "“z” at character 5 is not known. A formula here may use x, y, pi"),
        ("x2", "Type x^2 for a power"),
        ("(x + 1", "“(” at character 1 is never closed"),
        ("x + 1)", "“)” at character 6 closes a bracket"),
        ("(x]", "“]” at character 3 does not match"),
        ("x +", "“+” at character 3 needs a value after it"),
        ("x + * y", "“*” at character 5 needs a value before it"),
        ("sin x", "“sin” at character 1 needs brackets"),
        ("1 000", "“000” at character 3 needs a sign"),
        ("1,000x", "could mean 1000 or 1.000"),
        ("log(x+1,2)", "could give a base"),
        ("1/2x", "“x” at character 4 could be above or below"),
        ("e^2x", "“x” at character 4 could be inside or outside the power"),
        ("x^2 + y^2 = 1", "type only the right-hand side"),
        ("9^9^9^9", "“9^9^9” at character 3 is too large"),
        ("x + 1/0", "“1/0” at character 5 has no value"),
        ("__import__('os')", "“_” at character 1 has no meaning"),
        ("x" * (MAX_LENGTH + 1), f"may have {MAX_LENGTH} characters"),
        ("(" * 100 + "x" + ")" * 100, f"limit of {MAX_DEPTH} levels"),
        ("x^" * 100 + "x", f"limit of {MAX_DEPTH} levels"),
    ],
)
def test_a_typo_is_named_with_its_place(typed, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        parse(typed, XY)


def test_asin_is_not_taken_for_a_product():
    with pytest.raises(ValueError, match=r"type a\*sin"):
        parse("asin(bx)", ("x", "a", "b"))


@pytest.mark.parametrize(
    ("typed", "x", "value"),
    [
        ("log(x)", -1.0, math.nan),
        ("x^0.5", -1.0, math.nan),
        ("1/x", 0.0, math.inf),
        ("-exp(x)", 1e3, -math.inf),
        ("x^3", -1e200, -math.inf),
        ("1/(1+exp(x))", 1e3, 0),
    ],
)
def test_no_value_raises(typed, x, value):
    formula = parse(typed, ("x",))
    np.testing.assert_equal(formula.value(x), value)
    with np.errstate(all="ignore"):
        np.testing.assert_equal(formula.value(np.array([x])), [value])


@pytest.mark.parametrize(
    ("typed", "x"), [("|xy|", 0.0), ("x^y", 0.0), ("sqrt(xy)", 0.0), ("1/(1+exp(xy))", 1e4)]
)
def test_a_value_that_y_does_not_move_has_slope_zero(typed, x):
    slope = parse(typed, XY).derivative("y")
    with np.errstate(all="ignore"):
        assert slope.value(x, 0.5) == 0 == slope.value(np.array([x]), 0.5)[0]


def test_the_slope_of_abs_at_zero_is_zero():
    assert parse("abs(x)", XY).derivative("x").value(0.0, 0.0) == 0


def test_derivatives_are_tidy():
    valley = parse("(1-x)^2 + 100*(y-x^2)^2", XY)
    assert valley.derivative("x").shown() == "−2(1 − x) − 400x·(y − x²)"
    wave = parse("a*sin(b*x)", ("x", "a", "b"))
    assert wave.derivative("b").shown({"a": "θ₀", "b": "θ₁"}) == "θ₀·x·cos(θ₁·x)"
    assert wave.derivative("a").used == {"x", "b"}


@pytest.mark.parametrize("typed", ["x" * MAX_LENGTH, "x/" * 149 + "y", "x^" * MAX_DEPTH + "x"])
def test_the_largest_formulas_have_small_derivatives(typed):
    formula = parse(typed, XY)
    assert formula.derivative("x").derivative("x").operations < 40 * formula.operations


def random_formula(rng, depth):
    """Text that Python reads in the same way, once ^ is **."""
    if depth == 0:
        return rng.choice(["x", "y", "x", "y", "pi", "e", "2", "0.5", "3", "1"])
    left, right = random_formula(rng, depth - 1), random_formula(rng, rng.randrange(depth))
    sign = rng.choice("+-*/^")
    return rng.choice(
        [
            f"{rng.choice(FUNCTIONS)}({left})",
            f"({left}){sign}({right})",
            f"({left}){sign}{right}",
            f"-{left}{rng.choice('+-*/')}{right}",
        ]
    )


def in_python(text, x, y, library):
    names = {name: getattr(library, name) for name in [*FUNCTIONS, "pi", "e"]}
    return eval(re.sub(r"(?<![.\d])(\d)(?!\.)", r"\1.0", text).replace("^", "**"), names, locals())


def test_random_formulas_agree_with_python_and_the_complex_step():
    rng, checked = random.Random(1), 0
    for _ in range(600):
        text = random_formula(rng, rng.randint(1, 4))
        try:
            formula, value = parse(text, XY), in_python(text, X, Y, math)
            slope = in_python(text, X + 1e-40j, Y, cmath).imag / 1e-40
        except (ValueError, ArithmeticError, TypeError):
            continue
        if isinstance(value, complex) or not abs(value) + abs(slope) < 1e6:
            continue
        for expression, expected in ((formula, value), (formula.derivative("x"), slope)):
            close = pytest.approx(expected, rel=1e-9, abs=1e-9)
            assert expression.value(X, Y) == close, text
            with np.errstate(all="ignore"):
                assert expression.value(np.array(X), np.array(Y)) == close, text
        assert parse(formula.shown(), XY).value(X, Y) == pytest.approx(value), text
        assert eval(formula.code("numpy"), {"np": np, "x": X, "y": Y}) == pytest.approx(value), text
        checked += 1
    assert checked > 400


def test_any_text_is_read_or_refused_with_a_place():
    rng, read = random.Random(2), 0
    pieces = [*"xxyy()()+-*/^|√²⁻.,e0129 π½[}=_é\n\0İﬁ٣", "sin(", "log", "**", "1e308", "abs("]
    for _ in range(10_000):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 9)))
        try:
            formula = parse(text, XY)
        except ValueError as error:
            assert re.search(r"at character \d|type a formula", str(error)), text
            continue
        read += 1
        for expression in (formula, formula.derivative("x").derivative("y")):
            assert isinstance(expression.value(0.0, -1e200), float), text
            assert expression.shown() and expression.code("r")
    assert read > 300
