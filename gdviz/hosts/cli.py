"""The command line. Each command imports what it needs, so that `gdviz run` starts quickly."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from gdviz.hosts import review
from gdviz.hosts.options import (
    add_view_options,
    experiment_from_options,
    refuse_overwriting,
    with_values_attached,
)
from gdviz.hosts.site import command as site
from gdviz.hosts.summary import readable, summary


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def parser() -> Parser:
    top = Parser(prog="gdviz", description="With no command, starts the dashboard.")
    top.add_argument("--host", default="127.0.0.1", help="default 127.0.0.1")
    top.add_argument("--port", type=int, default=os.environ.get("PORT", "8050"), help="or $PORT")
    top.add_argument("--lessons", type=Path, metavar="FOLDER", help="serve your own lessons too")
    top.set_defaults(command=serve)
    commands = top.add_subparsers()
    run = commands.add_parser("run", help="print the result of a run")
    run.add_argument("--json", action="store_true", help="print one JSON object")
    run.add_argument("--history", type=Path, metavar="CSV", help="write every iteration there")
    run.set_defaults(command=print_run)
    export = commands.add_parser("export", help="write one HTML file that needs no server")
    export.add_argument("-o", "--output", type=Path, required=True, metavar="HTML")
    export.add_argument("--shared-plotly", action="store_true", help="keep plotly.js beside it")
    export.set_defaults(command=write_export)
    for command in (run, export):
        add_view_options(command)
    review.add_command(commands)
    site.add_command(commands)
    return top


def print_run(options: argparse.Namespace) -> None:
    refuse_overwriting(options.file, options.history)
    experiment, notes = experiment_from_options(options)
    result = summary(experiment) | {"notes": notes}
    if options.history:
        from gdviz.render.downloads.sheets import history_csv

        with options.history.open("wb") as file:
            file.writelines(history_csv(experiment.run))
    print(json.dumps(result, allow_nan=False) if options.json else readable(experiment, result))


def write_export(options: argparse.Namespace) -> None:
    from gdviz.render.export import export_page
    from gdviz.render.page.assets import plotly_name, plotly_script

    refuse_overwriting(options.file, options.output)
    experiment, notes = experiment_from_options(options)
    options.output.write_text(export_page(experiment, options.shared_plotly), encoding="utf-8")
    written = [options.output]
    if options.shared_plotly:
        written.append(options.output.with_name(plotly_name()))
        written[-1].write_text(plotly_script(), encoding="utf-8")
    print(*notes, f"Wrote {' and '.join(map(str, written))}", sep="\n")


def serve(options: argparse.Namespace) -> None:
    import logging

    from werkzeug import run_simple

    from gdviz.hosts.server.app import create_app

    app = create_app(options.lessons)
    logging.getLogger("werkzeug").setLevel(logging.ERROR)  # a line for each request is noise
    print(f"gdviz is at http://{options.host}:{options.port}/ (Ctrl+C stops it)", flush=True)
    run_simple(options.host, options.port, app.server, threaded=True)


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # Windows pipes cannot carry α otherwise
    try:
        words = sys.argv[1:] if arguments is None else arguments
        options = parser().parse_args(with_values_attached(words))
        options.command(options)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes it again
    except (ValueError, OSError, OverflowError) as error:
        print(f"gdviz: {error}", file=sys.stderr)
        return 2
    return 0
