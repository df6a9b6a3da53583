"""Servers for tests and benchmarks, on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[1]
GDVIZ = [sys.executable, "-m", "gdviz"]
# The address bar's pop-ups take 0.8 s of CPU for every context. Naming them replaces Playwright's
# own list of features to switch off, so what matters of that follows.
SWITCHED_OFF = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,HttpsUpgrades,"
    "DestroyProfileOnBrowserClose,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,"
    "PaintHolding,PreconnectToSearch,ThirdPartyStoragePartitioning"
)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def serving(command, port, env=None, cwd=None, quiet=False):
    process = subprocess.Popen(
        list(map(str, command)),
        env=os.environ | (env or {}),
        cwd=cwd or ROOT,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL if quiet else None,
    )
    try:
        deadline = time.monotonic() + 60
        while not is_listening(port):
            assert process.poll() is None, f"{command} ended with {process.returncode}"
            assert time.monotonic() < deadline, f"{command} did not open port {port}"
            time.sleep(0.05)
        yield process
    finally:
        process.terminate()
        process.wait(40)


@contextmanager
def dashboard(port=None):
    port = port or free_port()
    with serving([*GDVIZ, "--port", port], port):
        yield f"http://127.0.0.1:{port}/"


def launch_chromium(playwright, *flags):
    """$CHROMIUM, or one on the PATH, or else the one from `playwright install chromium`."""
    names = "chromium", "chromium-browser", "google-chrome"
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(
        executable_path=path, args=["--enable-unsafe-swiftshader", SWITCHED_OFF, *flags]
    )
