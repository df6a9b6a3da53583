"""Scripts that browsers may keep for a year, compressed once; and compression for the rest."""

import gzip
import hashlib
import mimetypes
import re
import threading
from functools import lru_cache

import brotli
from flask import Flask, Response, abort, request

from gdviz.render.page.assets import plotly_script, script

YEAR = 365 * 24 * 3600
ENCODINGS = "br", "gzip"
PACKED: dict[tuple[bytes, str], bytes] = {}  # by content and encoding
PACKING: list[threading.Thread] = []


def serve_scripts(server: Flask, route: str) -> str:
    """The folder's path. It changes with the content, so no cache goes stale."""
    # Dash asks the system for its scripts' type, and Windows may say text/plain.
    mimetypes.add_type("text/javascript", ".js")
    contents = {"app.js": script("app").encode(), "plotly.js": plotly_script().encode()}
    version = hashlib.sha256(b"".join(contents[name] for name in sorted(contents))).hexdigest()[:12]

    @server.get(f"{route}scripts/{version}/<name>", endpoint=f"{route}scripts")
    def serve_script(name: str) -> Response:
        if name not in contents:
            abort(404)
        response = Response(contents[name], mimetype="text/javascript")
        response.cache_control.max_age = YEAR
        return response

    return f"scripts/{version}/"


def pack(content: bytes, encoding: str, effort: int = 4) -> bytes:
    if encoding == "gzip":
        return gzip.compress(content, effort)
    return bytes(brotli.compress(content, quality=effort))


packed_page = lru_cache(maxsize=16)(pack)  # a whole class opens the same link


def packed_script(content: bytes, encoding: str) -> bytes:
    """Brotli takes seconds over the last 7 %, so a quicker packing serves until it is done."""

    def keep(effort: int) -> None:
        PACKED[content, encoding] = pack(content, encoding, effort)

    if (content, encoding) not in PACKED:
        keep(6)
        if encoding == "br":
            thread = threading.Thread(target=keep, args=[10], daemon=True)
            thread.start()
            PACKING.append(thread)
    return PACKED[content, encoding]


def finish_packing() -> None:
    """For a server that is about to fork, since its workers would not have the threads."""
    for thread in PACKING:
        thread.join()


def compress_responses(server: Flask, route: str) -> None:
    @server.after_request
    def compress(response: Response) -> Response:
        is_whole = response.status_code == 200 and not response.is_streamed
        if is_whole and request.path.startswith(route) and not response.content_encoding:
            response.vary.add("Accept-Encoding")
            if encoding := request.accept_encodings.best_match(ENCODINGS):
                packer = packed_page if request.method == "GET" else pack
                is_script = response.cache_control.max_age == YEAR
                response.set_data(
                    (packed_script if is_script else packer)(response.get_data(), encoding)
                )
                response.content_encoding = encoding
        return response


def warm_up(server: Flask, prefix: str) -> None:
    """Load the page once, so that the first visitor does not wait for the compression."""
    client = server.test_client()
    client.get("/_dash-layout")  # imports on first use, which fails if two threads do it at once
    for path in set(re.findall(rf'"{re.escape(prefix)}([^"]+\.js)"', client.get("/").text)):
        client.get(f"/{path}", headers={"Accept-Encoding": "br"})
