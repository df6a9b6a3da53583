"""Puts the site together. A file's name changes with its content, so that no cache goes stale."""

from collections.abc import Mapping
from pathlib import Path

from gdviz.data.tables import MAX_BYTES
from gdviz.hosts.site.cache import Files, fingerprint
from gdviz.hosts.site.fetching import say
from gdviz.hosts.site.folder import write_site
from gdviz.hosts.site.licences import licences
from gdviz.hosts.site.packs import pack, script_of
from gdviz.hosts.site.runtime import runtime
from gdviz.hosts.site.views import FRAMING, Prepared, forwarding_page, prepare
from gdviz.lessons.library import load_library
from gdviz.lessons.model import Library
from gdviz.render.page.assets import ASSETS, plotly_name, plotly_script, script
from gdviz.render.page.render import to_json
from gdviz.service.messages import Json
from gdviz.service.page import Host, app_page
from gdviz.state.settings import Settings

# A lesson's Markdown could name a picture on another host.
POLICY = """<meta http-equiv="Content-Security-Policy" content="img-src 'self' data: blob:">"""


def build_site(folder: Path, lesson_folder: Path | None, views: Mapping[str, str]) -> Files:
    """`views` has links by name. A faulty lesson or link is found before anything is fetched."""
    lessons = load_library(lesson_folder)
    say(f"Working out {1 + len(lessons) + len(views)} views")
    prepared = prepare_all(lessons, views)
    packs = runtime() | {"lessons": pack("lessons", lesson_files(lesson_folder, lessons))}
    files = page_files(prepared, lessons, packs) | licences()
    files |= {f"{name}.html": forwarding_page(name, link) for name, link in views.items()}
    write_site(folder, files)
    return files


def prepare_all(lessons: Library, views: Mapping[str, str]) -> list[Prepared]:
    """The default view comes first."""
    prepared = [prepare(link, lessons) for link in ("", *(f"?lesson={name}" for name in lessons))]
    for name, link in views.items():
        try:
            prepared.append(prepare(link, lessons))
        except ValueError as error:
            raise ValueError(f"view {name}: {error}") from None
    return prepared


def lesson_files(folder: Path | None, lessons: Library) -> Files:
    """The lessons and the files that they name. Whatever else lies beside them stays private."""
    if not folder:
        return {}
    named = {path.resolve() for lesson in lessons.values() for path in lesson.files}
    paths = (
        path for path in sorted(folder.iterdir()) if path.suffix == ".md" or path.resolve() in named
    )
    return {f"lessons/{path.name}": path.read_bytes() for path in paths}


def plotly_with_its_source() -> bytes:
    """A function can give its own text, which saves a second copy for exported pages."""
    hint, source = plotly_script().split("\n", 1)
    return f"{hint}\n(window.plotlyInside = function () {{\n{source}\n}}).call(window);".encode()


def page_files(
    prepared: list[Prepared], lessons: Library, packs: Mapping[str, Files]
) -> dict[str, bytes]:
    files = {path: content for scripts in packs.values() for path, content in scripts.items()}

    def add(stem: str, content: bytes) -> str:
        path = f"{stem}-{fingerprint(content)}.js"
        files[path] = content
        return path

    def listed(view: Prepared) -> Json:
        entry: Json = {"free": view.free, "links": view.links}
        if view is prepared[0]:
            return entry | {"reply": view.reply}
        reply = script_of(f"JSON.parse({to_json(to_json(view.reply))})")  # quicker than a literal
        return entry | {"script": add("views/view", reply)}

    app = add("app", script("site").encode())
    files[plotly_name()] = plotly_with_its_source()
    opening = {
        "max_upload": MAX_BYTES,
        "packs": {name: list(scripts) for name, scripts in packs.items()},
        "worker": (ASSETS / "site" / "worker.js").read_text(encoding="utf-8"),
        "views": [listed(view) for view in prepared],
        "framing": FRAMING,
    }
    host = Host(
        f'{POLICY}\n<script defer id="entry" src="{app}"></script>', "", plotly_name(), opening
    )
    # Last, so that a host never serves a page whose scripts are still to be written.
    return files | {"index.html": app_page(Settings(), None, lessons, host).encode()}
