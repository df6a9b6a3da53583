import mimetypes
import re
import subprocess
import sys
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from gdviz.data.dataset import Dataset
from gdviz.data.packing import pack
from gdviz.hosts.server import crowd
from gdviz.hosts.server.app import create_app
from gdviz.hosts.server.static import finish_packing
from gdviz.lessons.library import load_library
from gdviz.service import handle
from tests.processes import ROOT

LESSONS = load_library()


@pytest.fixture(scope="module")
def client():
    return create_app().server.test_client()


def ask(kind, **request):
    reply = handle({"kind": kind, **request}, LESSONS)
    return reply | reply.get("shown", {})


def answer(values, **change):
    return ask("view", values=values, change=change)


def test_changing_alpha_sends_no_figure_again():
    first = answer({})
    have = {name: part["key"] for name, part in first["parts"].items()}
    question = {"values": first["values"], "change": {"alpha": "0.3"}, "have": have}
    assert ask("view", **question)["parts"] == {}


@pytest.mark.parametrize(
    ("values", "change", "cause"),
    [
        ({"optimizer": "adam"}, {"iterations": "1e6"}, "200,000 iterations in all"),
        ({"iterations": "100000"}, {"batch_size": "50"}, "limit is 2,000,000"),
        ({"iterations": "1000000"}, {"optimizer": "adam"}, "200,000 iterations in all"),
        ({"x_sd": "0"}, {"scale": "1"}, "all x are the same"),
        ({"scale": "1"}, {"points": "1"}, "all x are the same"),
        ({"data": "tiny"}, {"noise": "2"}, "generated data only"),
    ],
)
def test_a_refused_change_is_named_at_its_control_and_changes_nothing(values, change, cause):
    refused = answer(values, **change)
    assert cause in refused["errors"][next(iter(change))]
    assert refused["values"] == answer(values)["values"]


def test_scaling_and_back_keeps_the_starting_line():
    scaled = answer({"data": "tiny", "theta0": "1", "theta1": "3"}, scale="1")["values"]
    assert float(scaled["theta0"]) == 7
    raw = answer(scaled, scale="0")["values"]
    assert (float(raw["theta0"]), float(raw["theta1"])) == pytest.approx((1, 3))


def test_axes_that_were_held_for_editing_do_not_outlast_their_data():
    houses = answer({"data": "houses"})
    question = {
        "values": houses["values"],
        "change": {"data": "tiny"},
        "extras": {"hold": houses["boxes"]},
    }
    assert ask("view", **question)["boxes"] == answer({"data": "tiny"})["boxes"]


def test_a_new_sample_changes_the_data():
    assert answer({}, action="resample")["parts"]["fit"]["key"] != answer({})["parts"]["fit"]["key"]


def test_a_long_looped_run_has_fewer_stops_worked_out():
    sizes = [
        len(ask("sweep", values={"optimizer": "momentum", "iterations": n})["sweep"]["runs"])
        for n in ("2000", "60000")
    ]
    assert sizes[0] > 40 > sizes[1] > 1


def test_text_in_a_link_stays_text(client):
    page = client.get("/?data=</script><img src=x>&hide=</style>").text
    assert "</script><img" not in page and page.count("</style>") == 1


def test_health_answers_and_other_paths_do_not(client):
    assert client.get("/health").text == "OK"
    assert client.get("/elsewhere").status_code == 404


def test_a_page_sets_no_cookie_and_runs_only_its_own_scripts(client):
    response = client.get("/", headers={"Host": "maths.example.edu:8443"})
    assert "Set-Cookie" not in response.headers
    sources = re.search("script-src (.*?);", response.headers["Content-Security-Policy"])[1].split()
    before_dash = response.text.partition('<template id="_dash-renderer">')[0]
    inline = re.findall("<script>(.*?)</script>", before_dash, re.DOTALL)
    hashes = [b64encode(sha256(script.encode()).digest()).decode() for script in inline]
    assert {*sources} == {
        *("'self'", "http://maths.example.edu:8443", "https://maths.example.edu:8443"),
        *(f"'sha256-{each}'" for each in hashes),
    }


def test_scripts_are_scripts_where_the_system_calls_them_text():
    mimetypes.add_type("text/plain", ".js")  # as some Windows registries do
    client = create_app().server.test_client()
    paths = re.findall(r'"(/[^"]+\.js)"', client.get("/").text)
    assert any("dash_renderer" in path for path in paths)
    assert {client.get(path).mimetype for path in paths} == {"text/javascript"}


def test_the_first_load_is_under_900_kb(client):
    finish_packing()
    paths = {"/", "/_dash-layout", "/_dash-dependencies"}
    paths |= {*re.findall(r'"(/[^"]+\.js)"', client.get("/").text)}
    responses = [client.get(path, headers={"Accept-Encoding": "gzip, br"}) for path in paths]
    assert {response.content_encoding for response in responses} == {"br"}
    assert sum(len(response.data) + 300 for response in responses) < 900_000  # with headers


@pytest.mark.parametrize("body", ["", "[]", "{"])
def test_a_post_that_is_no_request_is_refused(client, body):
    assert client.post("/request", data=body).status_code == 400


SWEEP = {"kind": "sweep", "values": {"data": "tiny"}}


def beside_a_view(hall, request, monkeypatch):
    """The reply to a request that comes while a view is being worked out."""

    def view(*_):
        patched.undo()
        return other_thread.submit(hall.answer, request).result()

    with monkeypatch.context() as patched, ThreadPoolExecutor(1) as other_thread:
        patched.setattr(crowd, "handle", view)
        return hall.answer({"kind": "view"})


def test_work_ahead_is_put_off_while_someone_waits(monkeypatch):
    hall = crowd.Crowd(LESSONS)
    view = {"kind": "view", "values": {}}
    for request in (SWEEP, view | {"is_ahead": True}):
        assert beside_a_view(hall, request, monkeypatch).keys() == {"busy"}
        assert "busy" not in hall.answer(request)
    assert "shown" in beside_a_view(hall, view, monkeypatch)


def test_a_class_shares_a_sweep_unless_its_settings_or_data_differ(monkeypatch):
    hall = crowd.Crowd(LESSONS)
    first = hall.answer(SWEEP)
    assert first["sweep"]["runs"]
    same, longer = ({"data": "tiny"} | more for more in ({"alpha": "0.02"}, {"iterations": "7"}))
    assert beside_a_view(hall, SWEEP | {"values": same}, monkeypatch) == first
    assert "busy" in beside_a_view(hall, SWEEP | {"values": longer}, monkeypatch)
    own = {"kind": "sweep", "values": {"data": "own"}, "xy": pack(Dataset.of([1, 2], [3, 5]))}
    assert hall.answer(own)["sweep"]["runs"]
    assert "busy" in beside_a_view(hall, own, monkeypatch)


def test_the_service_needs_no_library_that_a_browser_lacks():
    program = """
import sys
sys.modules.update(dict.fromkeys(["dash", "flask", "pandas", "orjson", "plotly", "scipy"]))
from gdviz.lessons.library import load_library
from gdviz.render.page.render import to_json
from gdviz.service import handle

lessons = load_library()
table = handle({"kind": "table", "options": {}}, lessons, b"x,y\\n1,3\\n2,5\\n3,7\\n")
view = {"values": {"data": "own", "alpha": "0.1", "tool": "step"}, "xy": table["xy"]}
assert handle({"kind": "view", **view}, lessons)["errors"] == {}
assert "converged" in to_json(handle({"kind": "sweep", **view}, lessons))
for name in ("gdviz.html", "descent.py", "data.csv", "history.csv"):
    file = b"".join(handle({"kind": "download", "name": name, **view}, lessons)["content"])
print(file.decode().splitlines()[2])
"""
    first_step = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert [*map(float, first_step.split(",")[:3])] == pytest.approx([1, 0.5, 17 / 15])


@pytest.mark.parametrize(("path", "size"), [("/table", 50), ("/_dash-update-component", 4)])
def test_a_request_past_its_cap_is_refused(client, path, size):
    body = b" " * (size * 10**6 + 1)
    assert client.post(path, data=body, content_type="application/json").status_code == 413
