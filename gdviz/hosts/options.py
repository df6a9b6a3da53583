"""The options that commands share: a table, how to read it, and every setting of a link."""

import argparse
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from gdviz.core.method import optimizer_for
from gdviz.core.optimizers import Constants
from gdviz.core.parameters import rules_of
from gdviz.data.dataset import Dataset
from gdviz.data.table_options import OPTIONS
from gdviz.lessons.model import Library
from gdviz.state import link
from gdviz.state.experiment import Experiment
from gdviz.state.opening import lesson_settings, open_link
from gdviz.state.settings import OWN, RULES

STANDARD_INPUT = "-"


def add_view_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("file", nargs="?", metavar="FILE", help="a table, or - for standard input")
    command.add_argument(
        "--x", action="append", metavar="COL", help="a name, a number from 1, or row; repeatable"
    )
    command.add_argument("--y", metavar="COL", help="a name, or a number from 1")
    for name, option in OPTIONS.items():
        words = "; ".join(filter(None, [option.help, ", ".join(option.choices)]))
        command.add_argument(f"--{name}", metavar="VALUE", help=words)
    command.add_argument("--link", default="", help="a link, or its ?… part; options override it")
    for name, rule in RULES.items():
        flags = dict.fromkeys([f"--{name.replace('_', '-')}", f"--{name}"])
        words = "; ".join(filter(None, [rule.label, rule.help, ", ".join(rule.choices)]))
        if rule.kind is bool:
            command.add_argument(*flags, nargs="?", const="1", metavar="0|1", help=words)
        else:
            command.add_argument(*flags, metavar="VALUE", help=words)


def with_values_attached(arguments: Sequence[str]) -> list[str]:
    """argparse would take -1e-3 or -x^2 for an option, and FILE in `--scale FILE` for a value."""
    words: list[str] = []
    for word in arguments:
        option = words[-1] if words and re.fullmatch(r"--[\w-]+", words[-1]) else ""
        rule = RULES.get(option[2:].replace("-", "_"))
        if rule and rule.kind is bool and word.lower() not in (*link.SWITCH, *rule.choices):
            words[-1:] = [f"{option}=1", word]
        elif rule and re.match(r"-[^-]" if rule.kind is str else r"-[\d.,]", word):
            words[-1] = f"{option}={word}"
        else:
            words.append(word)
    return words


def refuse_overwriting(file: str | None, output: Path | None) -> None:
    """Compares files, not names: a link, or a name in another case, is the same file."""
    if not (file and output and output.exists()):
        return
    source = os.fstat(sys.stdin.fileno()) if file == STANDARD_INPUT else Path(file).stat()
    if os.path.samestat(source, output.stat()):
        raise ValueError(f"writing to {output} would destroy the data in it; choose another name")


def experiment_from_options(options: argparse.Namespace) -> tuple[Experiment, list[str]]:
    """The experiment, and notes on how its file was read."""
    texts, packed = link.split(options.link)
    given = {name: text for name in RULES if (text := getattr(options, name)) is not None}
    reading = {name: getattr(options, name) for name in ("x", "y", *OPTIONS)}
    lessons = Library()
    if options.lessons or "lesson" in texts | given:
        from gdviz.lessons.library import load_library

        lessons = load_library(options.lessons)
    if given.keys() & rules_of(Constants):  # a link may hold idle constants, but an option may not
        chosen = link.read_all(texts | given)[0]
        named = (lesson_settings(chosen, lessons) | chosen).get("optimizer")
        given.setdefault("optimizer", optimizer_for(named, given))
    own: Dataset | str = packed
    notes: list[str] = []
    if options.file:
        from gdviz.data.tables import MAX_BYTES, read_table

        if given.setdefault("data", OWN) != OWN:
            raise ValueError("give a file or --data, not both")
        is_piped = options.file == STANDARD_INPUT
        table = read_table(
            sys.stdin.buffer.read(MAX_BYTES + 1) if is_piped else options.file, **reading
        )
        own, notes = Dataset.of_table(table), table.report()
    elif unused := [name for name, value in reading.items() if value]:
        raise ValueError(f"--{unused[0]} needs a file")
    experiment, errors = open_link(texts | given, own, lessons)
    if errors:
        raise ValueError("; ".join(errors.values()))
    return experiment, notes
