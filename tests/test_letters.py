"""A course's letters for the learning rate and the cost."""

import re
from dataclasses import replace

import pytest

from gdviz.data.dataset import Dataset
from gdviz.data.packing import pack
from gdviz.hosts.cli import main
from gdviz.lessons.library import load_library
from gdviz.render.page.render import to_json
from gdviz.service import handle
from gdviz.state import link
from gdviz.state.presets import PROBLEMS

LESSONS = load_library()
LETTERS = "rate_name=eta&cost_name=L"
NOT_SHOWN = re.compile(r'"(bytes|bits|key)":"[^"]*"|data-[\w-]+=(\\".*?\\"|\'.*?\')')


def ask(query, kind="view", **more):
    return handle({"kind": kind, "values": link.split(query)[0], **more}, LESSONS)


def usual_letters_in(reply):
    return re.findall(
        r".{0,30}(?:α|(?<![A-Za-z])J(?![a-z])).{0,30}", NOT_SHOWN.sub("", to_json(reply))
    )


@pytest.mark.parametrize("name", PROBLEMS)
def test_no_problem_speaks_of_alpha_or_j(name):
    values = ask(LETTERS, change={"action": "problem", "name": name})["values"]
    assert (values["rate_name"], values["cost_name"]) == ("eta", "l")
    values |= {"iterations": "40"}
    for kind, more in [
        ("view", {"tool": "step", "step": "1", "optimizer": "adam", "decay": "0.1"}),
        ("view", {"alpha": "50", "pins": "alpha:0.01,iterations:5", "basins": "1"}),
        ("sweep", {}),
    ]:
        assert usual_letters_in(handle({"kind": kind, "values": values | more}, LESSONS)) == []


@pytest.mark.parametrize("name", list(LESSONS))
def test_lessons_follow_the_students_letters(name):
    assert usual_letters_in(ask(LETTERS, change={"lesson": name})) == []


def test_the_usual_letters_are_there_to_be_found():
    assert len(usual_letters_in(ask("alpha=3&tool=step"))) > 10


def test_other_letters_send_the_figures_again_and_change_no_number():
    usual = ask("")["shown"]
    have = {name: part["key"] for name, part in usual["parts"].items()}
    shown = ask("", change={"cost_name": "L"}, have=have)["shown"]
    assert shown["parts"]["surface"]["title"] == "Cost surface L(θ₀, θ₁)"
    assert shown["run"]["frames"] == usual["run"]["frames"]
    assert ask("")["shown"]["parts"]["surface"]["title"] == "Cost surface J(θ₀, θ₁)"


def test_the_names_of_a_users_columns_stay():
    xy = pack(replace(Dataset.of([1, 2, 4], [2, 3, 7]), x_names=("Angle α",), y_name="Energy (J)"))
    shown = to_json(ask(f"data=own&tool=step&{LETTERS}", xy=xy))
    assert "Angle α" in shown and "Energy (J)" in shown
    assert "Angle η" not in shown and "Energy (L)" not in shown


@pytest.mark.parametrize("names", ["α,β", "η,w"])
def test_a_parameter_keeps_its_letter(names):
    reply = ask("rate_name=eta", change={"names": names})
    assert f"“{names[0]}” names a parameter" in reply["errors"]["names"]
    assert reply["values"]["names"] == ""


def test_a_course_brings_its_letters_and_the_next_takes_them_back():
    def letters(query, course):
        says = ask(query, change={"action": "course", "name": course})["shown"]["says"]
        return says["rate"], says["cost"]

    assert letters("", "geron") == ("η", "J")
    assert letters(LETTERS, "prince") == ("α", "L")


def test_the_command_line_writes_them(capsys):
    assert main(["run", "--alpha=3", "--rate-name=eta", "--cost-name=L"]) == 0
    written = capsys.readouterr().out
    assert "η = 3" in written and "L = " in written and usual_letters_in(written) == []
