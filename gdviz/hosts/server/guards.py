"""What a request may be, and what a page may do."""

import re

from flask import Flask, Response, abort, request
from werkzeug.wsgi import get_input_stream

from gdviz.hosts.server.config import Config
from gdviz.render.page.render import frame_script_source

MAX_REQUEST_BYTES = 4_000_000  # room for the most points that a request can carry


def policy_for(host: str, frame_ancestors: str) -> str:
    # To WebKit, 'self' in a sandboxed frame is no origin at all, so the server is named too.
    own = f"'self' http://{host} https://{host}" if re.fullmatch(r"[\w.:-]+", host) else "'self'"
    policy = (
        f"default-src 'none'; script-src {own} {frame_script_source()}; "
        f"connect-src {own}; frame-src {own}; img-src {own} data: blob:; "
        "style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
    )
    # Left out, it admits every host. Even * would not admit a sandboxed or a local page.
    if frame_ancestors in ("", "*"):
        return policy
    return f"{policy}; frame-ancestors 'self' {frame_ancestors}"


def guard(server: Flask, config: Config) -> None:
    @server.before_request
    def cap_size() -> None:
        if not request.path.startswith(config.route):
            return
        if request.content_encoding:  # Dash would unpack it, past the cap
            abort(415)
        is_upload = request.path == f"{config.route}table"
        cap = config.max_upload_bytes if is_upload else MAX_REQUEST_BYTES
        request.stream = get_input_stream(request.environ, max_content_length=cap)

    @server.after_request
    def add_headers(response: Response) -> Response:
        if not request.path.startswith(config.route):
            return response
        headers = response.headers
        headers["X-Content-Type-Options"] = "nosniff"
        # A sandboxed frame has no origin. Under this header, other sites cannot use a login.
        headers["Access-Control-Allow-Origin"] = "*"
        if request.method == "OPTIONS":
            headers["Access-Control-Allow-Headers"] = "content-type,x-csrftoken"
            headers["Access-Control-Max-Age"] = "7200"
        elif response.mimetype == "text/html":
            headers["Content-Security-Policy"] = policy_for(request.host, config.frame_ancestors)
            headers["Referrer-Policy"] = "no-referrer"
        return response
