"""How runs and landmarks look, in the browser and in Python's own figures alike.

A still trace tells the player about itself in Plotly's free field `meta`:

    label     words to place beside it, where there is room
    beside    an x near which its label belongs, and whether above the line there
    answer    it gives the outcome away, so `hide=answers` hides it
    switches  it shows only while these settings are on or off
    alpha     it holds only for this α
    isSoft    a label may cover it, if there is no better place
"""

from typing import Any

from gdviz.render.figures.theme import Json, colour


def marker(symbol: str, size: float, fill: str, edge: str, width: float = 2) -> Json:
    outline = {"color": colour(edge), "width": width}
    style = {"symbol": symbol, "size": size, "color": colour(fill), "line": outline}
    return {"mode": "markers", "marker": style}


def line(name: str, width: float, dash: str = "solid", opacity: float = 1) -> Json:
    style = {"color": colour(name), "width": width, "dash": dash}
    return {"mode": "lines", "line": style, "opacity": opacity}


def area(name: str, opacity: float = 1) -> Json:
    return line(name, 0, opacity=opacity) | {"fill": "toself", "fillcolor": colour(name)}


def still(style: Json, *columns: Any, **meta: Any) -> Json:
    """A trace that stands still, from its x, its y and perhaps its z."""
    return dict(zip("xyz", columns, strict=False)) | style | {"meta": meta, "hoverinfo": "skip"}


def run_marks(index: int, dash: str) -> dict[str, Json]:
    """How one run looks in every figure. Pinned runs also differ by dash and letter."""
    own = f"run-{index}"
    font = {"color": colour("paper"), "size": 12, "weight": 700}
    letter = {"mode": "markers+text", "text": [" ABCDEF"[index]], "textfont": font}
    now = marker("circle", 18 if index else 13, own, "paper", 1.5)
    return {
        "line": line(own, 2 if index else 3, dash),
        "earlier": line(own, 1, opacity=0.3),
        "residuals": line(own, 1, opacity=0.55),
        "path": line(own, 2 if index else 2.4, dash),
        "casing": line("paper", 3.8, opacity=0.9),  # keeps crossing paths from blending
        "faint": line(own, 1, opacity=0.38),
        "thin": line(own, 1.6),
        "held": line("ink", 1.8),
        "to-go": line(own, 1.6, "dot"),
        "threshold": line(own, 1.2, "dash"),
        "leader": line(own, 1),
        "arrows": area(own),
        "steps": {"mode": "markers", "marker": {"size": 5.5, "color": colour(own)}},
        "start": marker("square", 9, "paper", own),
        "prediction": marker("triangle-up", 13, own, "paper", 1.5),
        "flag": marker("circle", 7, "paper", own),
        "now": now | letter if index else now,
        "exit": marker("x", 14, own, "paper", 1.5),
    }


def number_formats(digits: int) -> list[tuple[float, Json]]:
    """`words.show` as options for the browser's Intl.NumberFormat, each from a size upwards."""
    whole, some = {"maximumFractionDigits": 0}, {"maximumSignificantDigits": digits}
    scientific = some | {"notation": "scientific"}
    return [
        (0, whole),
        (5e-324, scientific),
        (1e-4 * (1 - 0.5 * 10.0**-digits), some | {"useGrouping": False}),
        (10 ** (digits - 1), whole),
        (1e10, scientific),
    ]


DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot", "dash")
CLASSES = ("point", "class-1")
MARKS: Json = {
    "runs": [run_marks(index, dash) for index, dash in enumerate(DASHES)],
    "minimum": marker("diamond", 10, "ink", "paper", 1.5),
    "local": marker("diamond", 7.5, "paper", "ink", 1.5),
    "best": line("ink", 1.4, "dash"),
    "probe": line("ink", 1.5, "dot"),
    "tangent": line("ink", 1.6),
    "field": line("value", 1, opacity=0.65),
    "arrow": line("ink", 2),
    "chosen": marker("circle", 9, "run-0", "ink"),
    "sides": [area(name, 0.12) for name in CLASSES],
    "numbers": {str(digits): number_formats(digits) for digits in (3, 4, 7)},
}
