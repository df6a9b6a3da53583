"""Seeded chains of changes, as the page sends them but with no browser, so far more of them."""

import json
import random
import re

import pytest

from gdviz.lessons.library import load_library
from gdviz.render.page.render import to_json
from gdviz.render.scene.parts import kept_figure
from gdviz.service import handle
from gdviz.state.presets import COURSES, PROBLEMS
from gdviz.state.settings import PANELS, RULES
from tests.browser.test_walk import ANY_TEXT, TEXTS

LESSONS = load_library()
ACTIONS = [
    *({"action": name} for name in ("pin", "pin", "rates", "scaling", "race", "resample")),
    {"action": "point", "x": "2", "y": "1"},
]
NOT_CONTROLS = {
    "camera",
    "embed",
    "hide",
    "page",
    "panels",
    "path",
    "pins",
    "speed",
    "theme",
    "zoom",
}


def some_change(pick):
    name = pick(sorted(RULES.keys() - NOT_CONTROLS))
    rule = RULES[name]
    texts = TEXTS.get(name) or [*(rule.choices or ("01" if rule.kind is bool else ANY_TEXT))]
    return pick(
        [
            *[{name: pick([*LESSONS] if name == "lesson" else texts)}] * 8,
            {"alpha": pick(TEXTS["alpha"])},
            pick(ACTIONS),
            pick(
                [
                    {"action": "problem", "name": pick([*PROBLEMS])},
                    {"action": "course", "name": pick([*COURSES])},
                    {"data": pick([*RULES["data"].choices])},
                ]
            ),
        ]
    )


def view(**request):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    reply = handle({"kind": "view", **request}, LESSONS)
    return json.loads(to_json(reply), parse_constant=refuse)


@pytest.mark.parametrize(
    "seed",
    [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, len(PROBLEMS)))],
)
def test_each_view_of_a_chain_is_that_of_its_own_link(seed):
    pick, xy = random.Random(seed).choice, ""
    start = {"action": "problem", "name": [*PROBLEMS][seed % len(PROBLEMS)]}
    values, figures = {}, {}
    for change in (start, *(some_change(pick) for _ in range(20))):
        print(change)
        reply = view(values=values, xy=xy, change=change)
        assert not (reply["errors"] and values and reply["values"] != values)
        values, xy, shown = reply["values"], reply.get("xy", xy), reply["shown"]
        assert not re.search(r"\b(nan|inf|None)\b", shown["run"]["message"])
        link = {name: text for name, text in values.items() if text != shown["defaults"][name]}
        kept_figure.cache_clear()
        afresh = view(values=link, xy=xy)
        assert (afresh["errors"], afresh["values"]) == ({}, values), link
        assert afresh["shown"]["run"] == shown["run"], link
        # The page and the server both keep a figure for as long as its key stays the same.
        for name in PANELS:
            figure = afresh["shown"]["parts"][name]
            assert figure == figures.setdefault((name, figure["key"]), figure), (name, link)
    assert "sweep" in handle({"kind": "sweep", "values": values, "xy": xy}, LESSONS)
