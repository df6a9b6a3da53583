"""Templates to HTML. Jinja escapes all text, so what users wrote stays text."""

import base64
import hashlib
import json
import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from gdviz.core.optimizers import OPTIMIZERS, Constants
from gdviz.core.parameters import rules_of
from gdviz.core.words import show
from gdviz.data.builtin import BUILTIN
from gdviz.problems.losses import LOSSES
from gdviz.problems.objective import LossConstants
from gdviz.render.figures.marks import MARKS
from gdviz.render.figures.theme import Json
from gdviz.render.letters import LETTER
from gdviz.render.page.assets import ASSETS, styles
from gdviz.render.page.glossary import GLOSSARY, SECTIONS
from gdviz.state.presets import COURSES, PROBLEMS
from gdviz.state.settings import CONTROLS, COST_LETTERS, PANELS, RATE_LETTERS, RULES, TOOLS


def with_places(text: str) -> Markup:
    """Marks each α and J. A page is the same for every view, so the player fills in its letters."""

    def place(found: re.Match[str]) -> str:
        name = {"α": "rate", "J": "cost"}.get(found["letter"])
        return f'<span data-says="{name}">{found[0]}</span>' if name else found[0]

    return Markup(LETTER.sub(place, str(escape(text))))


TEMPLATES = Environment(
    loader=PackageLoader("gdviz.render.page"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters.update(show=show, with_places=with_places)
TEMPLATES.globals.update(
    BUILTIN=BUILTIN,
    CONSTANTS=rules_of(Constants),
    CONTROLS=CONTROLS,
    COST_LETTERS=COST_LETTERS,
    COURSES=COURSES,
    GLOSSARY=GLOSSARY,
    LOSSES=LOSSES,
    LOSS_CONSTANTS=rules_of(LossConstants),
    OPTIMIZERS=OPTIMIZERS,
    PANELS=PANELS,
    PROBLEMS=PROBLEMS,
    RATE_LETTERS=RATE_LETTERS,
    RULES=RULES,
    SECTIONS=SECTIONS,
    TOOLS=TOOLS,
    enumerate=enumerate,
    zip=zip,
)
ENCODER = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), default=lambda array: array.tolist()
)


def to_json(content: Any) -> str:
    """JSON that is safe inside a script element. NaN and infinity, which JSON lacks, are null."""
    text = ENCODER.encode(content)
    if "NaN" in text or "Infinity" in text:
        text = ENCODER.encode(json.loads(text, parse_constant=lambda _: None))
    return text.replace("<", "\\u003c")


def render(template: str, **context: Any) -> str:
    return TEMPLATES.get_template(template).render(context)


@cache
def frame_script() -> str:
    """The one script that stands inside every page."""
    return (ASSETS / "frame.js").read_text(encoding="utf-8")


def frame_script_source() -> str:
    """What a Content-Security-Policy must list to let that script run."""
    digest = hashlib.sha256(frame_script().encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"


def render_page(template: str, opening: Json, **context: Any) -> str:
    """`opening` is what the page's script starts from."""
    start = to_json(opening | {"marks": MARKS})
    return render(template, styles=styles(), frame_script=frame_script(), opening=start, **context)
