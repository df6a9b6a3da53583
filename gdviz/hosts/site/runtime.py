"""Python for the browser, in packs: those that it starts with, and those that load on first use.

Nothing that gdviz could use is left out. A trial run under Pyodide (survey.py) only decides which
pack a module is in, so a module that the trial missed comes late, but it comes.
"""

import json
import re
import shutil
import tempfile
from pathlib import Path

from gdviz.hosts.site import fetching
from gdviz.hosts.site.cache import (
    Files,
    cache_folder,
    cached,
    files_in,
    fingerprint,
    write_files,
)
from gdviz.hosts.site.fetching import PACKAGES, STDLIB
from gdviz.hosts.site.packs import pack
from gdviz.render.page.assets import ASSETS, PACKAGE, plotly_name

HERE = Path(__file__).parent
ENGINE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
ENVIRONMENT = {
    "PYTHONPATH": f"/{STDLIB}",
    "PYTHONOPTIMIZE": "2",  # NumPy must know that its docstrings are gone
    "PYTHONDONTWRITEBYTECODE": "1",
}
# What serves only to test, debug or compile, or needs processes, sockets or another platform.
UNUSABLE = re.compile(
    r"/(tests|testing|_examples|f2py|include|gdviz/hosts)/|_tests\.|\.(pyi|pyx|pxd|a|c)$"
    r"|-linux-gnu\.so$|\.dist-info/(?!METADATA)"
    rf"|^{STDLIB}/(_pyrepl|unittest|doctest|[pb]db|pydoc|trace|pickletools|_py(io|datetime)"
    r"|multiprocessing|xmlrpc|wsgiref|email|mailbox|http|socketserver|(ftp|imap|pop|smtp)lib)[/.]"
)
PACKS = ("start", "formulas", "reader", "rest")  # each may import from those before it
KEPT_BUILDS = 4
FOR_EXPORTS = "built/export.js", "frame.js", "styles/"


def runtime() -> dict[str, dict[str, bytes]]:
    """The scripts of each pack."""
    own = own_files()
    key = fingerprint(json.dumps(list(own)).encode(), *own.values())

    def fill(folder: Path) -> None:
        for name, files in sorted_into_packs(libraries() | own).items():
            write_files(folder / name, pack(name, files))

    folder = cached(f"packs-{key}", fill)
    folder.touch()
    builds = sorted(cache_folder().glob("packs-*"), key=lambda each: -each.stat().st_mtime)
    for old in builds[KEPT_BUILDS:]:
        shutil.rmtree(old, ignore_errors=True)
    return {each.name: files_in(each) for each in sorted(folder.iterdir())}


def own_files() -> dict[str, bytes]:
    """gdviz as it is installed from a wheel, with the assets that go into an exported page."""
    assets = {name: c for name, c in files_in(ASSETS).items() if name.startswith(FOR_EXPORTS)}
    assets[f"vendor/{plotly_name()}"] = b""  # the page has it already, and hands it over
    files = files_in(PACKAGE) | {f"assets/{name}": content for name, content in assets.items()}
    return {f"{PACKAGES}/gdviz/{name}": content for name, content in files.items()}


def libraries() -> dict[str, bytes]:
    files = fetching.unzipped(fetching.pyodide() / "python_stdlib.zip", STDLIB)
    for wheel in fetching.wheels():
        files |= fetching.unzipped(wheel, PACKAGES)
    return files


def sorted_into_packs(files: Files) -> dict[str, dict[str, bytes]]:
    needed_for, compiled = survey(files)
    packs: dict[str, dict[str, bytes]] = {name: {} for name in PACKS}
    for path, content in files.items():
        if path in compiled:  # compiling would take most of an import's time
            packs[needed_for[path]][f"{path}c"] = compiled[path]
        elif path in needed_for:
            packs[needed_for[path]][path] = content
        elif not UNUSABLE.search(path):
            packs[pack_of_unused(path, needed_for)][path] = content
    later = {
        f"/{path}": PACKS[1 : number + 1]
        for number, name in enumerate(PACKS[1:], 1)
        for path in packs[name]
    }
    packs["start"]["later.json"] = json.dumps(later).encode()
    return packs | {"engine": engine()}


def pack_of_unused(path: str, needed_for: dict[str, str]) -> str:
    """Only a missing module can be fetched when it is missed, so data comes with its package."""
    if path.endswith((".py", ".so")):
        return "rest"
    package = re.split("[/-]", path.removeprefix(f"{PACKAGES}/"))[0]
    return needed_for.get(f"{PACKAGES}/{package}/__init__.py", "rest")


def engine() -> dict[str, bytes]:
    folder = fetching.pyodide()
    info = json.loads((folder / "pyodide-lock.json").read_bytes())["info"]
    files = {name: (folder / name).read_bytes() for name in ENGINE}
    return files | {"setup.json": json.dumps({"info": info, "env": ENVIRONMENT}).encode()}


def is_installed(path: str) -> bool:
    return path.startswith(PACKAGES) and "/tests/" not in path


def survey(files: Files) -> tuple[dict[str, str], dict[str, bytes]]:
    """The pack of each file that gdviz imports, and the bytecode of those that are Python."""
    node = fetching.node_tool("node")
    fetching.say("Trying gdviz under Pyodide, to see what it needs at the start")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_files(folder, {path: files[path] for path in files if is_installed(path)})
        command = node, HERE / "survey.mjs", fetching.pyodide(), PACKAGES, HERE / "survey.py"
        fetching.run("gdviz did not run under Pyodide", *command, folder=folder)
        return json.loads((folder / "needed.json").read_bytes()), files_in(folder / "compiled")
