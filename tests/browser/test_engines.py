"""The page, a sandboxed embed and an exported file, in Firefox and WebKit."""

from html import escape

import pytest
from pytest import approx

from gdviz.hosts.cli import main
from tests import textbook
from tests.engines import ENGINES
from tests.textbook import TINY

pytestmark = pytest.mark.programs

VIEW = "data=tiny&alpha=0.1&step=7"
RIGHT = "\ue014"


@pytest.fixture(scope="module", params=ENGINES)
def engine(request):
    with ENGINES[request.param]() as started:
        yield started


def expect_run(engine, alpha):
    engine.wait_for(f"#readout[data-alpha='{alpha}']")
    for figure in ("fit", "contour", "cost"):
        engine.wait_for(f"#{figure} .xtick")
    shown = engine.readout
    assert (shown["theta0"], shown["theta1"]) == approx(textbook.path(*TINY, alpha, 7)[-1])
    assert engine.evaluate("document.getElementById('notice').textContent") == ""


def framed(folder, attributes):
    page = folder / "course.html"
    frame = f'<iframe sandbox="allow-scripts" width="1000" height="600" {attributes}></iframe>'
    page.write_text(f'<meta charset="utf-8">{frame}', "utf-8")
    return page.as_uri()


def test_the_page_draws_and_answers_through_dash(engine, served):
    expect_run(engine.go(f"{served}?{VIEW}"), 0.1)
    engine.wait_for("#react-entry-point:not(:has(._dash-loading))")
    expect_run(engine.type("#alpha", "0.123"), 0.123)
    engine.type("#set-iterations", "3").wait_for("#readout[data-iteration='3']")
    callbacks = "performance.getEntries().filter((each) => each.name.includes('_dash-update'))"
    assert engine.evaluate(f"{callbacks}.length")


def test_a_sandboxed_embed_draws_and_answers(engine, served, tmp_path):
    expect_run(engine.go(framed(tmp_path, f'src="{served}?embed=1&{VIEW}"')).enter_frame(), 0.1)
    expect_run(engine.type("#alpha", "0.123"), 0.123)


@pytest.mark.parametrize("is_sandboxed", [False, True])
def test_an_exported_file_draws_and_slides(engine, tmp_path, is_sandboxed):
    main(["export", "--link", f"?{VIEW}", "-o", str(file := tmp_path / "page.html")])
    if is_sandboxed:  # as in a notebook
        engine.go(framed(tmp_path, f'srcdoc="{escape(file.read_text("utf-8"))}"')).enter_frame()
    else:
        engine.go(file.as_uri())
    expect_run(engine, 0.1)
    engine.press("#alpha-slider", RIGHT).wait_for("#readout:not([data-alpha='0.1'])")
    assert engine.readout["alpha"] > 0.1
    expect_run(engine, engine.readout["alpha"])
