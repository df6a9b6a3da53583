"""deploy/nginx.conf in real nginx, in front of two gunicorn instances."""

import http.client
import shutil
import sys
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pandas as pd
import pytest
from playwright.sync_api import expect

from gdviz.data.tables import MAX_BYTES
from gdviz.hosts.server.guards import MAX_REQUEST_BYTES
from tests.processes import ROOT, free_port, serving

pytestmark = pytest.mark.programs

COURSE_SITE = "https://canvas.example.edu"
ENVIRONMENT = {
    "GDVIZ_PREFIX": "/gdviz/",
    "GDVIZ_FRAME_ANCESTORS": COURSE_SITE,
    "GDVIZ_HOST": "",
    "WEB_CONCURRENCY": "1",
}
# One process, so that it stays the user who owns the temporary folder.
NGINX = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    add_header X-Instance $upstream_addr always;
    include site.conf;
}
"""
PATIENCE = 30_000  # milliseconds


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    assert nginx, "these tests need nginx"
    folder = tmp_path_factory.mktemp("nginx")
    example = (ROOT / "deploy/nginx.conf").read_text(encoding="utf-8")
    instances = set()
    with ExitStack() as running:
        for written in ("127.0.0.1:8051", "127.0.0.1:8052"):
            port = free_port()
            gunicorn = [sys.executable, "-m", "gunicorn", "app:server"]
            running.enter_context(serving(gunicorn, port, ENVIRONMENT | {"PORT": str(port)}))
            instances.add(address := f"127.0.0.1:{port}")
            assert written in example
            example = example.replace(written, address)
        port = free_port()
        assert "127.0.0.1:8080" in example
        (folder / "site.conf").write_text(example.replace("127.0.0.1:8080", f"127.0.0.1:{port}"))
        (folder / "nginx.conf").write_text(NGINX)
        command = [nginx, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
        running.enter_context(serving(command, port))
        yield SimpleNamespace(url=f"http://127.0.0.1:{port}/gdviz/", port=port, instances=instances)


@pytest.fixture
def page(browser):
    with browser.new_context(reduced_motion="reduce") as context:
        yield context.new_page()


def expect_readout(page, name, value):
    expect(page.locator("#readout")).to_have_attribute(f"data-{name}", value, timeout=PATIENCE)


def type_alpha(page, alpha):
    page.fill("#alpha", alpha)
    page.press("#alpha", "Enter")
    expect_readout(page, "alpha", alpha)


def test_two_instances_serve_one_user_turn_about(site, page):
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.goto(f"{site.url}?alpha=0.02")
    expect_readout(page, "alpha", "0.02")

    table = b"hours,mark\n1,3\n2,5\n3,7\n4,10\n"
    page.set_input_files("#file", {"name": "marks.csv", "mimeType": "text/csv", "buffer": table})
    page.wait_for_url("**/gdviz/?*data=own*")
    expect(page.locator("#table-report")).to_contain_text("4 rows used")

    # The table went to one instance, and both must now compute with it. Its limit is α = 0.24.
    before = len(responses)
    for alpha, status in [("0.23", "converged"), ("0.25", "diverged")] * 2:
        type_alpha(page, alpha)
        expect(page.locator("#verdict")).to_have_attribute("data-status", status)
    answers = [each for each in responses[before:] if each.request.method == "POST"]
    assert {each.headers["x-instance"] for each in answers} == site.instances

    page.click("[data-opens=export]")
    with page.expect_download() as download:
        page.click("#export [data-download='data.csv']")
    saved = pd.read_csv(download.value.path())
    assert saved.to_dict("list") == {"hours": [1, 2, 3, 4], "mark": [3, 5, 7, 10]}

    served = [each for each in responses if each.url.startswith("http")]
    assert [each.url for each in served if not (each.ok and each.url.startswith(site.url))] == []


def test_each_instance_is_healthy(site, page):
    checks = [page.request.get(f"{site.url}health") for _ in site.instances]
    assert {each.headers["x-instance"]: each.text() for each in checks} == dict.fromkeys(
        site.instances, "OK"
    )


def test_the_policy_names_the_course_site(site, page):
    policy = page.request.get(site.url).headers["content-security-policy"]
    assert f"frame-ancestors 'self' {COURSE_SITE}" in policy.split("; ")
    assert f"connect-src 'self' http://127.0.0.1:{site.port} " in policy


def test_a_link_without_the_last_slash_keeps_its_settings(site, page):
    assert page.request.get(f"{site.url[:-1]}?alpha=0.2").url == f"{site.url}?alpha=0.2"


def test_a_link_longer_than_gunicorns_default_limit_opens(site, page):
    page.goto(f"{site.url}?pins=alpha:0.1;alpha:0.3&from_the_course_site={'x' * 7000}&alpha=0.2")
    expect_readout(page, "alpha", "0.2")


def test_a_table_larger_than_any_other_request_is_read(site, page):
    table = "".join(f"{100_000 + row},{100_000 + row % 7}\n" for row in range(300_000))
    assert len(table) > MAX_REQUEST_BYTES
    request = {"request": '{"kind": "table", "options": {}}'}
    reply = page.request.post(f"{site.url}table", params=request, data=table).json()
    assert "300,000 rows" in reply["html"]


@pytest.mark.parametrize(
    ("path", "cap"), [("table", MAX_BYTES), ("_dash-update-component", MAX_REQUEST_BYTES)]
)
def test_nginx_refuses_what_the_app_would(site, path, cap):
    with closing(http.client.HTTPConnection("127.0.0.1", site.port, timeout=30)) as connection:
        connection.request("POST", f"/gdviz/{path}", headers={"Content-Length": cap + 1})
        assert connection.getresponse().status == 413
