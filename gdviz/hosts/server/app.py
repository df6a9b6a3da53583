"""Puts the Dash app together: layout, callbacks, the page around them, and the server's routes."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from dash import Dash
from flask import Flask, abort, request

from gdviz.hosts.server import static
from gdviz.hosts.server.callbacks import add_callbacks
from gdviz.hosts.server.config import Config
from gdviz.hosts.server.crowd import Crowd
from gdviz.hosts.server.guards import guard
from gdviz.hosts.server.layout import CONTROLS, layout
from gdviz.hosts.server.posts import serve_posts
from gdviz.lessons.library import load_library
from gdviz.lessons.model import Library
from gdviz.render.page.assets import ASSETS
from gdviz.service.page import Host, app_page, first_view
from gdviz.state import link
from gdviz.state.presets import PROBLEMS

DASH_GOES_HERE = "<!--dash-->"


class Dashboard(Dash):
    """A Dash app whose index page is gdviz's own, with the first view already inside."""

    def __init__(self, config: Config, lessons: Library, server: Any = True) -> None:
        super().__init__(
            "gdviz",
            server=server,
            assets_folder=str(ASSETS),
            include_assets_files=False,
            include_pages_meta=False,
            routes_pathname_prefix=config.route,
            requests_pathname_prefix=config.prefix,
            health_endpoint="health",
            update_title=None,
            shared_storage=None,
            enable_mcp=False,
        )
        self.layout = layout()
        self.crowd = Crowd(lessons)
        add_callbacks(self, self.crowd)
        serve_posts(self.server, config.route, self.crowd)
        guard(self.server, config)
        static.compress_responses(self.server, config.route)

        scripts = config.prefix + static.serve_scripts(self.server, config.route)
        opening = {
            "prefix": config.prefix,
            "max_upload": config.max_upload_bytes,
            "stores": CONTROLS,
        }
        head = f'<script defer id="entry" src="{scripts}app.js"></script>'
        host = Host(head, DASH_GOES_HERE, f"{scripts}plotly.js", opening)

        @lru_cache(maxsize=16)  # a whole class opens the same link
        def page_for(query: str) -> str:
            return app_page(*first_view(link.split(f"?{query}")[0], lessons), lessons, host)

        self.page_for = page_for

    def interpolate_index(self, *_: Any, **parts: str) -> str:
        if request.path != self.config.routes_pathname_prefix:
            abort(404)
        # In a template, Dash's scripts wait. The page runs them once it has a picture.
        scripts = f'<template id="_dash-renderer">{parts["scripts"]}</template>'
        dash = f"<div hidden>{parts['app_entry']}{parts['config']}{scripts}</div>"
        page = self.page_for(request.query_string.decode(errors="replace"))
        return page.replace(DASH_GOES_HERE, dash)


def create_app(lessons: Path | None = None) -> Dashboard:
    config = Config.from_environment()
    app = Dashboard(config, load_library(lessons or config.lessons))
    static.warm_up(app.server, config.prefix)
    return app


def get_ready_for_a_class(app: Dashboard) -> None:
    """Does, before the workers fork, what each would else do when a whole class is arriving."""
    for name in PROBLEMS:
        change = {"action": "problem", "name": name}
        app.crowd.answer({"kind": "view", "values": {}, "change": change})
    static.finish_packing()


def mount(server: Flask, path: str = "/gdviz/", lessons: str | Path | None = None) -> Dash:
    """Serve the dashboard at `path` of a Flask server, whose other routes stay as they are."""
    if not path.strip("/"):
        raise ValueError("path must name a folder of its own, such as /gdviz/")
    config, route = Config.from_environment(), f"{path.strip('/')}/"
    config = replace(config, prefix=config.prefix + route, route=f"/{route}")
    return Dashboard(config, load_library(Path(lessons) if lessons else config.lessons), server)
