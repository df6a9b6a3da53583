import base64
import gzip
import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from gdviz.core.parameters import BadValue
from gdviz.data.dataset import Dataset
from gdviz.lessons.library import load_library
from gdviz.render.export import export_page
from gdviz.render.page.glossary import GLOSSARY
from gdviz.render.page.maths import typeset
from gdviz.render.page.panel import panel_words
from gdviz.render.page.render import to_json
from gdviz.render.still import still_svg
from gdviz.state import link
from gdviz.state.changes import apply
from gdviz.state.experiment import Experiment
from gdviz.state.presets import PROBLEMS
from gdviz.state.settings import GENERATOR, settings_from
from gdviz.state.switching import with_problem

SVG = "{http://www.w3.org/2000/svg}"
LESSONS = load_library(None)
# A value other than the default, for each control that may be left out.
OTHER = {"loss": "mse", "delta": "2", "l1": "0.1", "l2": "0.1", "degree": "2", "holdout": "0.25"}
OTHER |= {"fix": "theta0", "scale": "minmax", "batch_size": "4", "theta2": "0.1"}


def view(query="", own=None):
    return Experiment.of(settings_from(link.read_all(link.split(query)[0])[0]), own, on_page=True)


def says(query):
    return panel_words(view(query))["says"]


def test_json_has_null_for_what_it_cannot_hold_and_closes_no_script():
    text = to_json({"a": np.array([1.5, np.nan, -np.inf]), "b": "NaN</script>"})
    assert json.loads(text) == {"a": [1.5, None, None], "b": "NaN</script>"} and "<" not in text


def test_typesetting_keeps_the_text_and_stacks_only_a_costs_fraction():
    assert "<img" not in typeset("<img src=x>")
    assert "fraction" not in typeset("J = 1/2 + x")
    assert typeset("J = 1/2m Σ e² + 1e-3/2 w²", stacks=True).count("fraction") == 2
    assert typeset("h(x) = b + wx", labels=(("w", "slope"),)).striptags() == "h(x) = b + wx"


@pytest.mark.parametrize("generator", ["", "x_mean=5", "x_sd=0.01", "x_mean=5&scale=1"])
def test_the_data_note_gives_the_real_shape(generator):
    experiment = view(generator)
    x = experiment.dataset.x[:, 0]
    x = (x - x.mean()) / x.std() if "scale" in generator else x
    ratio = np.linalg.cond(np.column_stack([np.ones_like(x), x]))
    note = says(generator)["about-data"]
    if ratio < 2:
        assert "nearly round" in note
    else:
        assert float(re.search(r"([\d.]+) times", note)[1]) == pytest.approx(ratio, rel=0.05)


def test_closed_panels_and_embeds_say_what_is_set():
    said = says("optimizer=adam&beta1=0.5&batch_size=8&shuffle=0&decay=0.01&loss=mse&names=b,w")
    assert said["method"] == "Adam, batches of 8 in order, β₁ 0.5, decay 0.01"
    assert said["footnote"].startswith("h(x) = b + wx · J = 1/m Σ") and said["theta1"] == "w"
    assert says("")["footnote"] == "" and "CC BY" in says("data=life")["credit"]


def test_each_control_has_one_sentence():
    assert {*OTHER, *GENERATOR} <= GLOSSARY.keys()
    assert [key for key, (_, text) in GLOSSARY.items() if ". " in text or text[-1] != "."] == []


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_control_is_offered_where_its_setting_is_accepted(name):
    experiment = with_problem(view("iterations=5"), name).but(iterations=5)
    words = panel_words(experiment)
    assert words["controls"]["problem"] == name
    for setting in OTHER.keys() & words["traits"]:
        apply(experiment, {setting: OTHER[setting]}, LESSONS)
    for setting in OTHER.keys() - words["traits"]:
        with pytest.raises(BadValue):
            apply(experiment, {setting: OTHER[setting]}, LESSONS)


@pytest.mark.parametrize("name", PROBLEMS)
def test_every_problem_has_a_still_picture(name):
    picture = still_svg(with_problem(view(), name))
    figures = ElementTree.fromstring(picture).findall(f"{SVG}g")
    assert len(figures) == (2 if PROBLEMS[name].group == "Functions" else 3)
    assert all("#c2410c" in ElementTree.tostring(each).decode() for each in figures)
    assert not re.search("nan|inf|var\\(", picture)


def test_a_still_picture_keeps_names_as_text():
    own = Dataset.of([1, 2, 4], [1, 3, 4], ("<b>&\x01x",))
    texts = ElementTree.fromstring(still_svg(view("data=own", own))).iter(f"{SVG}text")
    assert "<b>&x" in [each.text for each in texts]


@pytest.mark.parametrize(
    "name", [n if n == "line" else pytest.param(n, marks=pytest.mark.slow) for n in PROBLEMS]
)
def test_an_export_is_small_and_holds_its_run(name):
    experiment = with_problem(view(), name)
    page = export_page(experiment)
    assert len(page.encode()) <= 1_400_000
    packed = re.search('"views":"([^"]+)"', page)[1]
    first = json.loads(gzip.decompress(base64.b64decode(packed)))[0]
    assert first["run"]["status"] == experiment.run.status and first["sweep"]["runs"]


def test_an_export_refuses_a_lesson_and_gives_no_hidden_answer():
    with pytest.raises(BadValue, match="gdviz site"):
        export_page(view("lesson=rates"))
    shown = export_page(view("data=tiny&alpha=1&hide=answers"), shared_plotly=True)
    assert "<img" not in shown and "needs JavaScript" in shown
