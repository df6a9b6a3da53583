"""A lecture hall against gunicorn on loopback, on Linux. Each part stops by itself."""

import gzip
import json
import random
import re
import statistics
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection, RemoteDisconnected
from itertools import count
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import brotli

from gdviz.state.presets import PROBLEMS
from tests.benchmarks.tools import row, table, timed
from tests.processes import free_port, serving

STUDENTS, ARRIVAL, PAUSE, CHANGES = 300, 10, 5, 12
FIGURES = "fit", "surface", "contour", "cost"
SETTINGS = {
    "iterations": lambda pick: str(pick.randrange(10, 2000)),
    "theta1": lambda pick: f"{pick.uniform(-1, 1):.2f}",
    "optimizer": lambda pick: pick.choice(["gd", "momentum", "adam"]),
}
LOOPED = "optimizer:adam,iterations:38000,batch_size:5"
HEAVIEST = [
    dict(parse_qsl(query))
    for query in (
        "points=1000000&iterations=1000000&seed=5&pins=alpha:1,iterations:1000000",
        "model=logistic&data=flowers&degree=6&scale=1&iterations=20000",
        "function=rosenbrock&optimizer=adam&iterations=100000&basins=1",
        "model=gabor&data=gabor&iterations=16000&basins=1",
        "optimizer=adam&iterations=200000&decay=0.1&tool=step",
        "optimizer=adam&iterations=30000&points=1000000&batch_size=66&tool=step",
        "optimizer=adam&iterations=200000&points=1000000&batch_size=10&tool=step",
        "optimizer=adam&iterations=10000&points=1000000&batch_size=100&pins="
        + ";".join([LOOPED] * 5),
    )
]


class Student:
    def __init__(self, port):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.values, self.have, self.waits, self.sweep_times = {}, {}, [], []
        self.sweeps = []  # for each new slider, whether its runs came before the next change

    def fetch(self, path, body=None):
        headers = {"Accept-Encoding": "br, gzip", "Content-Type": "application/json"}
        for is_retry in (False, True):  # like a browser, when an idle connection was closed
            try:
                self.connection.request("POST" if body else "GET", path, body, headers)
                response = self.connection.getresponse()
                break
            except (RemoteDisconnected, ConnectionResetError, BrokenPipeError):
                self.connection.close()
                assert not is_retry
        content = response.read()
        assert response.status == 200, f"{path}: {response.status}"
        return lambda: {"br": brotli.decompress, "gzip": gzip.decompress}.get(
            response.getheader("Content-Encoding"), bytes
        )(content)

    def call(self, outputs, source, value, states=None):
        def parts(name):
            return dict(zip(("id", "property"), name.split("."), strict=True))

        body = {
            "output": outputs[0] if len(outputs) == 1 else f"..{'...'.join(outputs)}..",
            "outputs": parts(outputs[0]) if len(outputs) == 1 else list(map(parts, outputs)),
            "inputs": [parts(source) | {"value": value}],
            "state": [parts(name) | {"value": each} for name, each in (states or {}).items()],
            "changedPropIds": [source],
        }
        return self.timed("/_dash-update-component", body)

    def timed(self, path, body):
        started = time.perf_counter()
        content = self.fetch(path, json.dumps(body))
        self.waits.append(1000 * (time.perf_counter() - started))
        return content

    def ask(self, kind, **request):
        outputs = [f"{name}-figure.data" for name in FIGURES] + ["run.data"]
        stores = {"data-controls.data": {}, "hyperparameters.data": {}, "options.data": self.values}
        return self.call(
            outputs if kind == "view" else ["slider-runs.data"],
            f"{kind}-request.data",
            request | {"kind": kind, "id": 1, "have": self.have},
            stores,
        )

    def post_alpha(self, alpha, **more):
        request = {"kind": "view", "values": self.values, "have": self.have}
        return self.timed("/request", request | {"change": {"alpha": alpha}} | more)

    def type_alpha(self, alpha):
        """The page also asks for an α that is half typed, and nobody waits for that."""
        self.post_alpha(alpha[:-1], is_ahead=True)
        self.waits.pop()
        self.take(reply := json.loads(self.post_alpha(alpha)()))
        return reply["errors"]

    def take(self, reply):
        self.values = reply["values"]
        self.have |= {name: part["key"] for name, part in reply["shown"]["parts"].items()}

    def open_page(self):
        page = self.fetch("/")().decode()
        for path in {*re.findall(r'"(/[^"]+\.js)"', page)}:
            self.fetch(path)
        self.fetch("/_dash-layout"), self.fetch("/_dash-dependencies")
        self.take(json.loads(re.search(r'id="opening">(.*?)</script>', page)[1])["first"])

    def change(self, **change):
        """Returns the errors. Like the page, it then fetches the runs of a new slider."""
        if [*change] == ["alpha"]:
            return self.type_alpha(change["alpha"])
        stores = json.loads(self.ask("view", change=change)())["response"]
        reply = json.loads(stores["run"]["data"])
        for name in reply["figures"]:
            reply["shown"]["parts"][name] = json.loads(stores[f"{name}-figure"]["data"])
        self.take(reply)
        if "slider" in reply["shown"]["parts"]:
            self.sweeps.append(self.sweep())
        return reply["errors"]

    def sweep(self):
        """Nobody waits for this, so it is not among the waits. A crowded server puts it off."""
        next_change = time.monotonic() + PAUSE - self.waits[-1] / 1000
        pause, tries = 0, count(1)
        while time.monotonic() + pause < next_change:
            time.sleep(pause)
            content = self.ask("sweep")()
            self.sweep_times.append(self.waits.pop())
            if not (busy := re.search(rb'busy\\":([\d.]+)', content[:200])):
                return True
            pause = min(float(busy[1]) * next(tries), 4)
        return False


@contextmanager
def gunicorn(app):
    port = free_port()
    command = [sys.executable, "-m", "gunicorn", "--pythonpath", Path(__file__).parent, app]
    with serving(command, port, {"PORT": str(port)}, quiet=True) as process:
        yield port, process


def memory(process, field="VmRSS"):
    """Of the largest worker, in MB."""
    workers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    statuses = [Path(f"/proc/{pid}/status").read_text() for pid in workers]
    return max(int(re.search(rf"{field}:\s+(\d+)", status)[1]) for status in statuses) / 1e3


def next_change(student, pick, turn, explores):
    """Half of the class stays with the line. The others each take two problems from the menu."""
    if turn % (CHANGES // 2) == 1 and explores:
        return {"action": "problem", "name": pick.choice([*PROBLEMS])}
    if pick.random() < 0.5:
        return {"alpha": f"{float(student.values['alpha']) * pick.uniform(0.3, 2):.3g}"}
    name = pick.choice([*SETTINGS])
    return {name: SETTINGS[name](pick)}


def attend(port, seat, start):
    pick, student = random.Random(seat), Student(port)
    arrival = start + ARRIVAL * seat / STUDENTS
    time.sleep(max(arrival - time.monotonic(), 0))
    student.open_page()
    for turn in range(1, CHANGES + 1):
        time.sleep(max(arrival + turn * PAUSE - time.monotonic(), 0))
        assert student.change(**next_change(student, pick, turn, seat % 2)) == {}
    return student


def changes_a_second(port, prepare, change, seconds=6):
    def work(seat):
        student, pick = Student(port), random.Random(seat)
        prepare(student)
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            change(student, round(pick.uniform(0.01, 1), 2))
        return len(student.waits)

    with ThreadPoolExecutor(4) as pool:
        return sum(pool.map(work, range(4))) / seconds


def slowest_request(port):
    times = []
    for values in HEAVIEST:
        student = Student(port)
        student.values = values
        assert student.change() == {}
        student.change(action="race")
        for name in ("gdviz.html", "history.csv", "data.csv"):
            body = json.dumps({"kind": "download", "name": name, "values": values})
            times.append(timed(lambda s=student, b=body: s.fetch("/request", b), 1))
        times += student.waits + student.sweep_times
    return max(times)


def measure():
    figures = [f"{name}.figure" for name in FIGURES] + ["run.data"]
    with gunicorn("plain_dash_wsgi:server") as (port, _):
        theirs = changes_a_second(port, id, lambda s, alpha: s.call(figures, "alpha.value", alpha))
    with gunicorn("app:server") as (port, process), ThreadPoolExecutor(STUDENTS) as pool:
        start = time.monotonic() + 1
        seats = [pool.submit(attend, port, seat, start) for seat in range(STUDENTS)]
        time.sleep(PAUSE * CHANGES / 2)
        midway = memory(process)
        failures = [seat.exception() for seat in seats if seat.exception()]
        for failure in failures[:3]:
            traceback.print_exception(failure)
        students = [seat.result() for seat in seats if not seat.exception()]
        waits = [wait for student in students for wait in student.waits]
        sweeps = [came for student in students for came in student.sweeps]
        yield row(f"{STUDENTS} students: errors in {len(waits):,} changes", len(failures), unit="")
        yield row("… median wait for a change", statistics.median(waits))
        yield row("… 95th percentile", statistics.quantiles(waits, n=20)[-1])
        yield row(
            "… sliders filled before the next change", 100 * statistics.mean(sweeps), unit="%"
        )
        yield row("… a worker's memory at the end, against midway", memory(process), midway, "MB")
        ours = changes_a_second(port, Student.open_page, lambda s, a: s.post_alpha(str(a)))
        yield row("Typed changes of α", ours, theirs, "a second")
        yield row("Slowest request at the limits", slowest_request(port))
        request = urlencode({"request": json.dumps({"kind": "table", "options": {}})})
        Student(port).fetch(f"/table?{request}", table(1_000_000))
        yield row(
            "A worker's peak memory after those and an upload", memory(process, "VmHWM"), unit="MB"
        )
