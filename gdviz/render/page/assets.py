"""The style sheets and the scripts."""

from functools import cache
from pathlib import Path

from gdviz.render.figures.theme import FONT, PALETTES

PACKAGE = Path(__file__).parents[2]
# Beside the package in a checkout, and inside it in a wheel.
ASSETS = PACKAGE / "assets" if (PACKAGE / "assets").is_dir() else PACKAGE.parent / "assets"


@cache
def script(name: str) -> str:
    """One of the bundles that assets/build.mjs makes."""
    return (ASSETS / "built" / f"{name}.js").read_text(encoding="utf-8")


@cache
def styles() -> str:
    light, dark = (
        f"color-scheme: {theme};" + "".join(f"--{name}: {c};" for name, c in colours.items())
        for theme, colours in PALETTES.items()
    )
    themes = (
        f":root {{ --font: {FONT}; {light} }} :root[data-theme=dark] {{ {dark} }}"
        f"@media (prefers-color-scheme: dark) {{ :root[data-theme=auto] {{ {dark} }} }}\n"
    )
    sheets = sorted((ASSETS / "styles").glob("*.css"))
    return themes + "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


@cache
def plotly_script() -> str:
    source = (ASSETS / "vendor" / plotly_name()).read_text(encoding="utf-8")
    # The hint has Chrome compile it while it downloads, and not on the page's own thread.
    return f"//# allFunctionsCalledOnLoad\n{source}"


def plotly_name() -> str:
    """The name carries the version, so newer exports do not break older ones beside them."""
    return next((ASSETS / "vendor").glob("plotly-*.min.js")).name
