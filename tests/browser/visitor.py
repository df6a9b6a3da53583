"""A page, with what a user does to it."""

import io
import re
import time
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from PIL import Image

QUIET = 0.25  # seconds; longer than the page waits before it asks for details
QUESTIONS = re.compile(r"/(request|_dash-update-component)")  # all that goes to Python
ACCENT = (194, 65, 12)

# On the static site, requests go to a worker and not over the network.
WATCH_WORKERS = """
window.workers = { busy: new Set(), heard: 0, delay: 0 };
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    for (const type of ["message", "error"]) this.addEventListener(type, () => this.rest());
  }
  rest() {
    workers.busy.delete(this);
    workers.heard = performance.now();
  }
  postMessage(message) {
    workers.busy.add(this);
    if (workers.delay) setTimeout(() => super.postMessage(message), workers.delay);
    else super.postMessage(message);
  }
  terminate() {
    this.rest();
    super.terminate();
  }
};"""
IS_QUIET = f"""!document.body?.hasAttribute("data-asking") && (
  !window.workers || (!workers.busy.size && performance.now() - workers.heard > {1000 * QUIET}))"""


class Visitor:
    def __init__(self, page):
        self.page, self.errors, self.hosts, self.posts = page, [], set(), []
        self.addresses, self.under_way, self.last_heard = [], set(), 0
        page.set_default_timeout(20_000)
        page.add_init_script(WATCH_WORKERS)
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("request", self.asked)
        page.on("requestfinished", self.answered)
        page.on("requestfailed", self.answered)

    def asked(self, request):
        self.hosts.add(urlsplit(request.url).hostname)
        self.addresses.append(request.url)
        self.under_way.add(request)
        if request.method == "POST":
            self.posts.append(request)

    def answered(self, request):
        self.under_way.discard(request)
        self.last_heard = time.monotonic()

    def go(self, link):
        self.page.goto(link)
        self.page.wait_for_selector("#readout[data-alpha], iframe", state="attached")
        if not self.page.locator("iframe").count():
            self.page.wait_for_selector(".figures .js-plotly-plot", state="attached")
        return self.settle()

    def settle(self):
        self.last_heard = started = time.monotonic()
        while not self.is_quiet():
            assert time.monotonic() - started < 60, "the page keeps asking"
            self.page.wait_for_timeout(25)
        self.page.evaluate("new Promise(requestAnimationFrame)")
        return self

    def is_quiet(self):
        if self.under_way or time.monotonic() - self.last_heard < QUIET:
            return False
        return self.page.evaluate(IS_QUIET)

    def delay_replies(self, seconds):
        """On either host. Chromium only."""
        network = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        devtools = self.page.context.new_cdp_session(self.page)
        devtools.send("Network.emulateNetworkConditions", network | {"latency": 1000 * seconds})
        self.page.evaluate(f"workers.delay = {1000 * seconds}")
        return self

    def with_3d(self):
        self.page.locator("#surface").scroll_into_view_if_needed()
        self.page.wait_for_selector("#surface .plot canvas")
        return self.settle()

    def type(self, selector, text):
        self.page.fill(selector, "")
        self.page.keyboard.type(text)
        self.page.keyboard.press("Enter")
        return self.settle()

    def press(self, selector, *keys):
        for key in keys:
            self.page.press(selector, key)
        return self.settle()

    def click(self, selector):
        self.page.click(selector)
        return self.settle()

    def button(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()
        return self.settle()

    def choose(self, selector, value):
        self.page.select_option(selector, value)
        return self.settle()

    def upload(self, content):
        file = {"name": "table.csv", "mimeType": "text/csv", "buffer": content.encode()}
        self.page.set_input_files("#file", file)
        return self.settle()

    def download(self, name):
        with self.page.expect_download(timeout=60_000) as download:
            self.page.locator("dialog[open]").get_by_text(name, exact=True).click()
        return download.value.path().read_bytes()

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=6)
        self.page.mouse.up()
        return self.settle()

    def reply_to(self, request):
        """Asks Python as the page would, and leaves the page as it is."""
        return self.page.evaluate("(request) => gdviz.send(request)", request)

    def text(self, selector):
        return self.page.inner_text(selector)

    @property
    def readout(self):
        numbers = self.page.evaluate("({...document.getElementById('readout').dataset})")
        return {name: float(text) for name, text in numbers.items() if name != "control"}

    @property
    def theta(self):
        readout = self.readout
        return readout["theta0"], readout["theta1"]

    @property
    def status(self):
        return self.page.get_attribute("#verdict", "data-status")

    @property
    def packs(self):
        """Those of the static site's Python that the page has fetched."""
        return set(re.findall(r"/python/([a-z]+)-", " ".join(self.addresses)))

    @property
    def link(self):
        return self.page.evaluate("location.href")

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.link).query))

    def pixel_of(self, figure, x, y):
        """Where Plotly itself puts a point, on the page."""
        return self.page.evaluate(
            """([id, x, y]) => {
                const plot = document.querySelector(`#${id} .plot`);
                const box = plot.getBoundingClientRect();
                const {xaxis: a, yaxis: b} = plot._fullLayout;
                return [box.x + a._offset + a.d2p(x), box.y + b._offset + b.d2p(y)];
            }""",
            [figure, x, y],
        )

    def picture(self):
        return np.asarray(Image.open(io.BytesIO(self.page.screenshot())).convert("RGB"), dtype=int)

    def has_accent_at(self, pixel):
        return abs(self.picture()[round(pixel[1]), round(pixel[0])] - ACCENT).sum() < 30
