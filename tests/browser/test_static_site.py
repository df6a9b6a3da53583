"""What only the static site does. All the other tests in this folder run on it too."""

import gzip
import io
import re

import openpyxl
import pytest

from gdviz.hosts.site.cache import files_in
from tests.site.hosting import SUB_PATH, build, hosted_site

pytestmark = pytest.mark.programs

LESSON = """# The cliff

## Try
@view data=tiny&alpha=0.1
@then alpha=0.3
Find an α that needs fewer than 100 iterations. ![A cliff](https://example.edu/cliff.png)
@goal needed<100
That does it.
"""
# (1, 300) and (2, 500)
TWO_HOUSES = "size,price\n1,300\n2,500\n"


def test_once_python_has_started_it_needs_no_network(visit, static):
    visitor = visit("data=tiny&iterations=1&step=end")
    visitor.page.context.set_offline(True)
    visitor.type("#alpha", "0.3")
    assert visitor.theta == pytest.approx((1.5, 3.4))
    visitor.click("[data-opens=export]")
    assert visitor.download("Iterations as CSV").count(b"\n") == 3
    assert visitor.packs == {"engine", "start", "lessons"}


def test_what_the_user_does_while_python_starts_is_applied(visit, static):
    visitor = visit("embed=1&step=end")
    held = []
    visitor.page.route("**/python/*", lambda route: held.append(route))
    visitor.page.goto(f"{static}?data=tiny&step=end", wait_until="domcontentloaded")
    visitor.page.wait_for_selector("#status progress")
    for box, text in (("#alpha", "0.3"), ("#set-iterations", "1")):
        visitor.page.fill(box, text)
        visitor.page.press(box, "Enter")
    assert visitor.readout == {}
    visitor.page.unroute_all()
    visitor.settle().press("body", "End")
    assert visitor.theta == pytest.approx((1.5, 3.4))
    assert visitor.text("#status") == ""


def test_a_download_that_failed_is_tried_again(visit, static):
    visitor = visit("embed=1&step=end")
    visitor.page.context.set_offline(True)
    visitor.page.fill("#alpha", "0.123")
    visitor.page.press("#alpha", "Enter")
    visitor.page.wait_for_selector("#notice:has-text('Python could not be downloaded')")
    visitor.page.context.set_offline(False)
    visitor.page.wait_for_selector("#readout[data-alpha='0.123']")
    assert visitor.text("#notice") == ""
    visitor.errors[:] = [error for error in visitor.errors if "DISCONNECTED" not in error]


# Stands for a computation of any length: the worker never answers a request that has this in it.
NEVER_ANSWER = """(text) => {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    if (message.request?.includes(text)) window.isStalled = true;
    else post.call(this, message);
  };
}"""


@pytest.mark.parametrize("endless", ['"iterations":"4321"', '"kind":"sweep"'])
def test_a_long_computation_gives_way_to_the_next_change(visit, static, endless):
    visitor = visit("step=end&panels=cost")
    visitor.page.context.set_offline(True)
    visitor.page.evaluate(NEVER_ANSWER, endless)
    for iterations in ("4321", "7"):
        visitor.page.fill("#set-iterations", iterations)
        visitor.page.press("#set-iterations", "Enter")
        visitor.page.wait_for_function("window.isStalled")
    visitor.page.wait_for_selector("#readout[data-iteration='7']")


def test_a_workbook_is_read_on_first_use_and_never_leaves_the_browser(visit, static):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (("size", "price"), (1, 300), (2, 500), (4, 900)):
        book.active.append(row)
    book.save(content)
    visitor = visit("step=end")
    assert "reader" not in visitor.packs
    file = {"name": "homes.xlsx", "mimeType": "application/zip", "buffer": content.getvalue()}
    visitor.page.set_input_files("#file", file)
    visitor.settle().press("body", "End")
    assert visitor.theta == pytest.approx((100, 200), rel=0.02)
    assert visitor.packs == {"engine", "start", "lessons", "formulas", "reader"}
    assert visitor.posts == []


# Has the worker import these as it answers, as a feature that the build's trial missed would.
RARE = "numpy.fft, numpy.polynomial, numpy.lib.recfunctions, statistics, fractions, xml.dom.minidom"
IMPORT_RARE = f"""
const usual = ORDERS.answer;
ORDERS.answer = (order) => {{
  python.runPython(`
import gdviz.hosts.site.worker as worker, gdviz.service
def handle(request, *rest):
    import {RARE}
    request["values"]["alpha"] = str(numpy.fft.fft([0.25, 0.125])[0].real)
    return gdviz.service.handle(request, *rest)
worker.handle = handle`);
  return usual(order);
}};"""


def test_a_module_that_python_started_without_comes_when_it_is_imported(visit, static):
    visitor = visit("embed=1&step=end")
    visitor.page.evaluate("(code) => { gdviz.opening.worker += code }", IMPORT_RARE)
    assert visitor.type("#set-iterations", "10").readout["alpha"] == 0.375
    assert "rest" in visitor.packs


def test_a_course_site_has_its_lessons_views_and_licences(visit, static, tmp_path):
    (tmp_path / "course").mkdir()
    (tmp_path / "course" / "9-cliff.md").write_text(LESSON, encoding="utf-8")
    mine = visit("step=end").upload(TWO_HOUSES).type("#alpha", "0.8").link
    views = ["--view", f"mine={mine}"]
    with hosted_site(tmp_path, "--lessons", tmp_path / "course", *views) as address:
        embed = visit(f"{address}mine.html?embed=1&step=1")
        assert embed.theta == pytest.approx((320, 520))
        assert embed.packs == set()
        student = visit(f"{address}?lesson=cliff").type("#alpha", "0.3").press("body", "End")
        assert "That does it." in student.text("#drawer")
        [blocked] = set(student.errors)
        assert "example.edu/cliff.png" in blocked
        student.errors.clear()
        student.hosts.discard("example.edu")  # the browser reports a request that it blocked
    licences = {
        name: text.decode() for name, text in files_in(tmp_path / SUB_PATH / "licences").items()
    }
    assert "Mozilla Public License" in licences["pyodide.txt"]
    for name in ("numpy", "jinja2", "markupsafe", "python_calamine", "plotly", "gifenc"):
        assert re.search("copyright", licences[f"{name}.txt"], re.IGNORECASE), name
    assert all(licences.values())


def test_a_second_build_needs_no_tools_and_keeps_to_the_budget(static, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    build(tmp_path)
    sizes = {name: len(gzip.compress(c, 6)) for name, c in files_in(tmp_path).items()}
    assert sum(sizes.values()) <= 13e6
    at_start = ("python/engine", "python/start", "python/lessons")
    assert sum(size for name, size in sizes.items() if name.startswith(at_start)) <= 9e6
