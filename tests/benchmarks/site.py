"""The static site on a plain file server, beside the served app and the baseline."""

import gzip
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from gdviz.hosts.site.cache import files_in
from gdviz.state.presets import PROBLEMS
from tests.benchmarks.page import BYTES, SHOWS_OWN_DATA, tab
from tests.benchmarks.tools import baseline, row, table, timed
from tests.processes import dashboard, launch_chromium
from tests.site.hosting import SUB_PATH, hosted_site

OPENINGS = 3
UNPREPARED = "?data=offset&alpha=0.03"
AT_START = ("python/engine", "python/start", "python/lessons")
# Notes when the slider first changes the run. It is pushed in every frame until it does.
PUSH_THE_SLIDER = """(async () => {
  const alpha = () => document.getElementById("readout")?.dataset.alpha;
  while (!alpha()) await new Promise(requestAnimationFrame);
  for (const first = alpha(); alpha() === first; await new Promise(requestAnimationFrame)) {
    const slider = document.getElementById("alpha-slider");
    slider.stepUp();
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }
  window.slidAt = performance.now();
})()"""
# Frames a second from a typed change until it shows, while the run plays.
WHILE_PYTHON_WORKS = """async ([id, text]) => {
  const [box, readout] = [id, "readout"].map((each) => document.getElementById(each));
  document.getElementById("play").click();
  box.value = text;
  for (const type of ["input", "change"]) box.dispatchEvent(new Event(type, { bubbles: true }));
  const start = await new Promise(requestAnimationFrame);
  let [frames, now] = [0, start];
  for (; readout.dataset.alpha !== text || now - start < 2000; frames++) {
    now = await new Promise(requestAnimationFrame);
    if (now - start > 60000) throw new Error("The change was never shown");
  }
  return (1000 * frames) / (now - start);
}"""


def measure():
    with (
        tempfile.TemporaryDirectory() as folder,
        hosted_site(Path(folder)) as site,
        dashboard() as served,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        with baseline() as plain:
            opens = opening(browser, plain, "() => probes.milestones.flat")
            with tab(browser, plain) as theirs:
                usual = theirs.baseline_typed()
        yield from openings(browser, site, served, opens)
        yield from changes(browser, site, usual)
        yield from sizes(browser, site, Path(folder, SUB_PATH))
        yield from large_file(browser, site, served, Path(folder, "table.csv"))


def opening(browser, address, moment="() => probes.milestones.picture"):
    """With nothing in the browser's cache."""
    times = []
    for _ in range(OPENINGS):
        with tab(browser) as fresh:
            if "slidAt" in moment:
                fresh.page.add_init_script(PUSH_THE_SLIDER)
            fresh.page.goto(address, wait_until="commit")
            times.append(fresh.page.wait_for_function(moment, polling=250).json_value())
    return statistics.median(times)


def openings(browser, site, served, baseline_opens):
    for name, query in (("the default view", ""), ("a lesson", "?lesson=rates")):
        ours, theirs = (opening(browser, host + query) for host in (site, served))
        yield row(f"Picture of {name}, against the served app", ours, theirs)
    ours, theirs = (opening(browser, host, "() => window.slidAt") for host in (site, served))
    yield row("Slider working, against the served app", ours, theirs)
    cold = opening(browser, site + UNPREPARED)
    yield row("Any other link, cold, against the baseline's opening", cold, baseline_opens)


def started(ours):
    """Waits until Python has answered all that the page has asked, and cuts the network."""
    ours.page.evaluate(
        "gdviz.currentView().then((view) => gdviz.send({ kind: 'sweep', ...view })).then(() => {})"
    )
    ours.page.context.set_offline(True)
    return ours


def changes(browser, site, usual):
    with tab(browser, f"{site}?step=end") as ours:
        yield row("Typed α, with the network off", started(ours).typed(is_instant=True), usual)
        for name, problem in PROBLEMS.items():
            ours.page.select_option("#set-problem", name)
            ours.page.wait_for_selector("body:not([data-asking])")
            alpha = float(started(ours).page.input_value("#alpha"))
            ours.page.press("body", "End")
            alphas = [f"{alpha * part:.3g}" for part in (0.93, 0.71, 0.87, 0.53, 0.97, 0.61, 0.79)]
            yield row(f"… {problem.label}", ours.typed(alphas, is_instant=True), usual)
    cases = {
        "starts": ("embed=1", False),
        "works": ("optimizer=adam&iterations=200000", True),
    }
    for name, (query, is_started) in cases.items():
        with tab(browser, f"{site}?step=0&speed=0.25&{query}") as ours:
            page = (started(ours) if is_started else ours).page
            rate = page.evaluate(WHILE_PYTHON_WORKS, ["alpha", "0.0123"])
            yield row(f"Playback while Python {name}", rate, unit="frames/s")


def sizes(browser, site, folder):
    zipped = {name: len(gzip.compress(c, 6)) / 1e3 for name, c in files_in(folder).items()}
    to_start = sum(size for name, size in zipped.items() if name.startswith(AT_START))
    yield row("Download to start Python, gzipped", to_start, unit="kB")
    with tab(browser, site + UNPREPARED) as ours:
        yield row(
            "… the whole first visit, with no compression", ours.page.evaluate(BYTES), unit="kB"
        )
        ours.page.goto("about:blank")
        yield row("… a second visit", ours.load(site + UNPREPARED)["bytes"], unit="kB")
    yield row("The whole folder, gzipped", sum(zipped.values()), unit="kB")


def large_file(browser, site, served, file):
    file.write_bytes(table(100_000))
    times = []
    for address in (served, site):
        with tab(browser, f"{address}?step=end&tool=table") as ours:
            if address == site:
                started(ours).page.context.set_offline(False)

            def upload(page=ours.page):
                page.set_input_files("#file", file)
                page.wait_for_function(SHOWS_OWN_DATA)

            times.append(timed(upload, 1))
            ours.page.wait_for_timeout(1500)
            memory = peak_memory(browser)
    yield row("100,000 rows, from file to figures, against the served app", times[1], times[0])
    yield row("… the tab's peak memory", memory, unit="MB")


def peak_memory(browser):
    """Of the largest renderer process, workers included. Linux only."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    peaks = (
        int(Path(f"/proc/{each['id']}/status").read_text().partition("VmHWM:")[2].split()[0])
        for each in processes
        if each["type"] == "renderer"
    )
    return max(peaks) * 1024 / 1e6
