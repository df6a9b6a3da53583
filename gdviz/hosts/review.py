"""`gdviz review`: the path that a loop saved, held against the right one."""

import argparse
import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from gdviz.hosts.options import (
    STANDARD_INPUT,
    add_view_options,
    experiment_from_options,
    refuse_overwriting,
)


def add_command(commands: Any) -> None:
    command = commands.add_parser(
        "review",
        help="find where your own loop went wrong",
        description="--path names a table with one row of θ an iteration, or - for standard input.",
    )
    add_view_options(command)
    command.add_argument("--json", action="store_true", help="print one JSON object")
    command.add_argument("-o", "--output", type=Path, metavar="HTML", help="write both paths there")
    command.set_defaults(command=print_review)


def print_review(options: argparse.Namespace) -> None:
    from gdviz.mistakes.pasted import history_in
    from gdviz.mistakes.review import Review

    source, options.path = options.path, None
    if source == options.file == STANDARD_INPUT:
        raise ValueError("only one of the data and the path can come from standard input")
    for file in (options.file, source):
        refuse_overwriting(file, options.output)
    experiment, notes = experiment_from_options(options)
    settings = experiment.settings
    if source:
        content = sys.stdin.buffer.read() if source == STANDARD_INPUT else Path(source).read_bytes()
        history = history_in(content.decode(errors="replace"))
        alpha = None if options.alpha is None else settings.alpha
        review = Review(experiment.problem, settings.method, history, alpha)
    elif experiment.review:
        review = experiment.review
    else:
        raise ValueError("give the loop's history with --path FILE")
    if options.output:
        from gdviz.render.export import export_page

        both = replace(experiment.but(**review.settings), own_loop=review)
        options.output.write_text(export_page(both), encoding="utf-8")
    if options.json:
        fields = ("mistake", "first_wrong", "loss", "alpha", "message")
        result = {name: getattr(review, name) for name in fields}
        print(json.dumps(result | {"status": review.run.status, "notes": notes}, allow_nan=False))
    else:
        wrote = [f"Wrote {options.output}"] if options.output else []
        print(*notes, *review.paragraphs, *wrote, sep="\n")
