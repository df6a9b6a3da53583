"""The page, an embed and an export in a real browser, beside the baseline."""

import statistics
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
from playwright.sync_api import sync_playwright

from gdviz.core.optimizers import OPTIMIZERS
from gdviz.data.dataset import Dataset
from gdviz.data.packing import pack
from gdviz.state.experiment import Experiment
from gdviz.state.link import write_all
from gdviz.state.presets import PROBLEMS
from gdviz.state.settings import settings_from
from gdviz.state.switching import with_problem
from tests.benchmarks.tools import baseline, row, table, timed
from tests.processes import GDVIZ, dashboard, launch_chromium

ALPHAS = (0.02, 0.13, 0.07, 0.31, 0.04, 0.23, 0.11)
PARTS = (0.9, 0.7, 0.8, 0.6, 0.95)  # of a problem's own α
BYTES = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0) / 1e3"
SHOWS_OWN_DATA = "() => document.getElementById('about').textContent.includes('Your data')"
FIVE_RUNS = "pins=" + ";".join(f"alpha:{a},iterations:5000" for a in (0.001, 0.1, 1.9, 2.1))


class Tab:
    def __init__(self, page):
        self.page, self.devtools = page, page.context.new_cdp_session(page)

    def load(self, address):
        self.page.goto(address)
        self.page.wait_for_function("() => probes.milestones.done", polling=500)
        return self.page.evaluate("probes.milestones") | {"bytes": self.page.evaluate(BYTES)}

    def slow(self, cpu=1, latency=0):
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": cpu})
        network = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        self.devtools.send("Network.emulateNetworkConditions", network | {"latency": latency})
        return self

    def key(self, selector, key, pause=300):
        self.page.wait_for_timeout(pause)
        self.page.evaluate("probes.armGdviz()")
        self.page.press(selector, key)
        return self.page.evaluate("probes.result")

    def typed(self, alphas=ALPHAS * 2, is_instant=False):
        """An instant α gives the page no time to ask ahead, as it never sees it being typed."""
        times = []
        for alpha in alphas:
            if is_instant:
                self.page.eval_on_selector("#alpha", "(box, text) => box.value = text", alpha)
            else:
                self.page.fill("#alpha", str(alpha))
            times.append(self.key("#alpha", "Enter"))
        return statistics.median(times)

    def slid(self):
        """Over every stop, from the runs that crawl to those that diverge."""
        self.page.press("#alpha-slider", "Home")
        stops = int(self.page.get_attribute("#alpha-slider", "max"))
        return statistics.median(self.key("#alpha-slider", "ArrowRight", 60) for _ in range(stops))

    def baseline_typed(self, alphas=ALPHAS):
        return statistics.median(self.page.evaluate(f"probes.baselineAlpha({a})") for a in alphas)

    def frame_rate(self, seconds=2):
        rate = self.page.evaluate(f"probes.framesPerSecond({1000 * seconds})")
        self.page.press("body", "End")
        return rate


@contextmanager
def tab(browser, address=None, size=(1366, 768)):
    with browser.new_context(viewport={"width": size[0], "height": size[1]}) as context:
        context.set_default_timeout(180_000)
        context.add_init_script(path=Path(__file__).with_name("probes.js"))
        opened = Tab(context.new_page())
        if address:
            opened.load(address)
        yield opened


def first_loads(browser, address):
    visits = []
    for _ in range(3):
        with tab(browser) as fresh:
            visits.append(fresh.load(address))
    medians = {name: statistics.median(visit[name] for visit in visits) for name in visits[0]}
    with tab(browser, f"{address}?step=end") as again:
        again.page.goto("about:blank")
        return medians | {"again": again.load(f"{address}?step=end")["bytes"]}


def measure():
    with (
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
        dashboard() as site,
    ):
        with baseline() as plain:
            yield from loading(first_loads(browser, site), first_loads(browser, plain))
            with tab(browser, plain) as theirs:
                usual, rate = theirs.baseline_typed(), theirs.frame_rate()
        with baseline(100_000) as plain, tab(browser, plain) as theirs:
            large = theirs.baseline_typed(ALPHAS[:3])
        stalls = [stall_in_use(browser, site) for _ in range(3)]
        yield row("Longest stall while it is being used", statistics.median(stalls))
        yield from playing(browser, site, rate)
        yield from changing(browser, site, usual, large)
        yield from presets(browser, site, usual, rate)
        yield from many_parameters(browser, site, usual, rate)
        yield from exported(browser, usual, rate)
        yield from files(browser, site, usual)


def loading(ours, theirs):
    yield row("First load", ours["bytes"], theirs["bytes"], "kB")
    yield row("Second visit", ours["again"], theirs["again"], "kB")
    yield row("First picture", ours["picture"], theirs["flat"])
    yield row("First motion, against the first picture", ours["motion"], ours["picture"])
    yield row("Plotly has drawn the 2D figures", ours["flat"], theirs["flat"])
    yield row("Longest stall while it plays", ours["playingStall"])
    yield row("Longest stall once idle, when the 3D scene is built", ours["stall"])


def stall_in_use(browser, site):
    """From the first picture on, with 0.4 s between one thing and the next."""
    with tab(browser) as ours:
        page = ours.page
        page.goto(site, wait_until="commit")
        page.wait_for_function("() => probes.milestones.picture", polling=50)
        page.evaluate("() => void probes.watchStalls()")
        for act, *given in (
            (page.press, "#alpha-slider", "End"),
            (page.press, "#alpha-slider", "PageDown"),
            (page.select_option, "#set-data", "iris"),
            (page.click, "#set-scale"),
            (page.click, "#theme"),
            *((page.select_option, "#set-problem", name) for name in PROBLEMS),
        ):
            act(*given)
            page.wait_for_timeout(400)
        return page.evaluate("probes.longestStall")


def playing(browser, site, theirs):
    for name, query in (("", ""), (", five runs", FIVE_RUNS), (", embed", "embed=1")):
        with tab(browser, f"{site}?step=end&{query}") as ours:
            yield row(f"Playback{name}", ours.frame_rate(), theirs, "frames/s")
            yield row("… CPU slowed 4×", ours.slow(cpu=4).frame_rate(), unit="frames/s")
    with tab(browser, f"{site}?data=iris&tool=compare") as ours:
        ours.page.click("text=Race the optimizers")
        ours.page.wait_for_selector("#legend >> text=Adam")
        ours.page.press("body", "End")
        ours.page.wait_for_timeout(1500)
        yield row("Playback, a race of six", ours.frame_rate(), theirs, "frames/s")


def changing(browser, site, usual, large):
    with tab(browser, f"{site}?step=end") as ours:
        yield row("Slider", ours.slid(), usual)
        yield row("… 100 ms of network delay", ours.slow(latency=100).slid(), usual)
        yield row("… CPU slowed 4×", ours.slow(cpu=4).slid())
    for cpu, name in ((1, "Slider, during playback"), (4, "… CPU slowed 4×")):
        with tab(browser, f"{site}?step=end&speed=0.25") as ours:
            ours.page.evaluate("play.click()")
            yield row(name, ours.slow(cpu=cpu).slid(), usual * (cpu == 1))
    with tab(browser, f"{site}?step=end&{FIVE_RUNS}") as ours:
        yield row("Slider, five runs", ours.slid(), usual)
        yield row("… CPU slowed 4×", ours.slow(cpu=4).slid())
    with tab(browser, f"{site}?step=end") as ours:
        yield row("Typed α", ours.typed(), usual)
        yield row("… CPU slowed 4×", ours.slow(cpu=4).typed())
        yield row("… with no time to ask ahead", ours.slow().typed(is_instant=True), usual)
        yield row("… and the CPU slowed 4×", ours.slow(cpu=4).typed(is_instant=True))
    cases = {
        "100,000 points": ("points=100000", large),
        "1,000,000 points and iterations": ("points=1000000&iterations=1000000", None),
        "embed": ("embed=1", usual),
        **{name: (f"optimizer={name}", usual) for name in [*OPTIMIZERS][1:]},
        "adam, batches of 8": ("optimizer=adam&batch_size=8", usual),
    }
    for name, (query, theirs) in cases.items():
        with tab(browser, f"{site}?step=end&{query}") as ours:
            yield row(f"… {name}", ours.typed(is_instant=True), theirs)


def presets(browser, site, usual, rate):
    """Each entry of the problem menu, briefly, at full speed and with the CPU slowed."""
    for name, entry in PROBLEMS.items():
        chosen = with_problem(Experiment.of(settings_from({})), name).settings
        query = urlencode(write_all(chosen) | {"step": "end"})
        with tab(browser, f"{site}?{query}") as ours:
            for cpu, label in ((1, entry.label), (4, "… CPU slowed 4×")):
                alphas = [f"{chosen.alpha * (part - cpu / 100):.4g}" for part in PARTS]
                ours.slow(cpu=cpu)
                yield row(f"{label}: playback", ours.frame_rate(1), rate * (cpu == 1), "frames/s")
                yield row("… slider", ours.slid(), usual * (cpu == 1))
                yield row("… typed α", ours.typed(alphas), usual * (cpu == 1))
                instant = ours.typed(alphas, is_instant=True)
                yield row("… with no time to ask ahead", instant, usual * (cpu == 1))


def many_parameters(browser, site, usual, rate):
    with tab(browser, f"{site}?step=end&data=rings&degree=6&alpha=1") as ours:
        yield row("Logistic, 28 parameters: playback", ours.frame_rate(), rate, "frames/s")
        yield row("… typed α", ours.typed(ALPHAS, is_instant=True), usual)
    x = np.random.RandomState(0).normal(size=(200_000, 10)).round(4)
    packed = pack(Dataset.of(x, (x.sum(axis=1) + np.sin(x[:, 0] * 9)).round(4)))
    with tab(browser, f"{site}?step=end&data=own&alpha=0.1#xy={packed}") as ours:
        yield row(
            "Least squares, 200,000 × 10: typed α", ours.typed(ALPHAS, is_instant=True), usual
        )


def exported(browser, usual, rate):
    with tempfile.TemporaryDirectory() as folder, tab(browser) as ours:
        file = Path(folder, "page.html")
        subprocess.run(
            [*GDVIZ, "export", "--step=end", "-o", file], check=True, capture_output=True
        )
        yield row("Exported file", file.stat().st_size / 1e3, unit="kB")
        yield row("… first picture", ours.load(file.as_uri())["picture"])
        yield row("… playback", ours.frame_rate(), rate, "frames/s")
        yield row("… slider", ours.slid(), usual)


def files(browser, site, usual):
    for rows in (100_000, 1_000_000):
        with (
            tempfile.TemporaryDirectory() as folder,
            tab(browser, f"{site}?step=end&tool=table") as ours,
        ):
            page, file = ours.page, Path(folder, "table.csv")
            file.write_bytes(table(rows))

            def upload(page=page, file=file):
                page.set_input_files("#file", file)
                page.wait_for_function(SHOWS_OWN_DATA)
                page.evaluate("new Promise(requestAnimationFrame)")

            yield row(f"{rows:,} rows, from file to figures", timed(upload, 1))
            page.press("body", "End")
            yield row("… then a typed α", ours.typed(is_instant=True), usual)
    with tab(browser, f"{site}?step=end") as ours:
        ours.page.click("[data-opens=export]")
        for name in ("Animated GIF", "PNG", "Download the page"):
            saved = []

            def download(name=name, saved=saved):
                with ours.page.expect_download() as started:
                    ours.page.locator("#export").get_by_text(name, exact=True).click()
                saved.append(started.value.path())

            yield row(f"Export dialog: {name}", timed(download, 1))
            yield row("… its size", saved[0].stat().st_size / 1e3, unit="kB")
