"""Requests that are not callbacks.

- Files, which Dash would carry as base64 and with no progress.
- A new α alone. It leaves the figures as they are, and Dash's renderer would double the wait.
- Whatever the page asks before Dash's scripts have started.
"""

import json
from typing import Any

from flask import Flask, Response, abort, request

from gdviz.hosts.server.crowd import Crowd
from gdviz.render.page.render import to_json


def serve_posts(server: Flask, route: str, crowd: Crowd) -> None:
    def answer(text: str | bytes, file: bytes = b"") -> Response:
        try:
            message: Any = {"kind": None} | json.loads(text)
        except (TypeError, ValueError):
            abort(400)
        reply = crowd.answer(message, file)
        if "content" in reply:
            return Response(reply["content"], mimetype=reply["type"])
        return Response(to_json(reply), mimetype="application/json")

    # A path of its own, so that a proxy can allow this body alone to be large.
    @server.post(f"{route}table", endpoint=f"{route}table")
    def with_file() -> Response:
        file = request.get_data(cache=False)
        return answer(request.args["request"], file)

    @server.post(f"{route}request", endpoint=f"{route}request")
    def without_file() -> Response:
        return answer(request.get_data())
