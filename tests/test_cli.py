import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from gdviz.hosts.cli import main
from tests import textbook
from tests.processes import GDVIZ
from tests.textbook import TINY


@pytest.fixture
def table(tmp_path):
    (tmp_path / "table.csv").write_text("size;rooms;price\n100;2;30\n200;1;50\n;3;60\n300;5;70\n")
    return str(tmp_path / "table.csv")


def result(capsys, *arguments):
    assert main(["run", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_runs_a_table_by_column_name_or_number(capsys, table):
    found = result(capsys, "--scale", table, "--x", "size", "--y", "3", "--theta0", "-1e-3")
    assert (found["rows"], found["status"], found["alpha_limit"]) == (3, "converged", 2)
    assert [*found["theta"], *found["best_fit"]] == approx([10, 0.2] * 2)


def test_options_override_a_link_and_divergence_is_a_result(capsys):
    found = result(capsys, "--link", "http://host/?data=tiny&alpha=0.1", "--alpha", "0,5")
    assert (found["alpha"], found["status"]) == (0.5, "diverged")


def test_the_summary_is_readable_and_says_what_was_left_out(capsys, table):
    main(["run", table, "--x", "size", "--y", "price", "--scale", "--predict", "250"])
    printed = capsys.readouterr().out
    assert all(part in printed for part in ("h(x) = 10 + 0.2x", "h(250) = 60", "1 left out"))


def test_writes_the_history(tmp_path):
    main(["run", "--data=tiny", "--iterations=9", "--history", str(tmp_path / "history.csv")])
    history = np.loadtxt(tmp_path / "history.csv", delimiter=",", skiprows=1)
    assert history[:, 0].tolist() == list(range(10))
    assert history[:, 1:3] == approx(textbook.path(*TINY, 0.1, 9))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "--alpha", "-1"], "greater than 0"),
        (["run", "no-such-file.csv"], "no-such-file.csv"),
        (["run", "--x", "size"], "needs a file"),
        (["run", "--link", "?data=own"], "does not carry its data"),
        (["run", "--colour"], "--colour"),
        (["run", "--beta1", "0.5"], "no effect on gd"),
        (["run", "--link", "?optimizer=adam", "--momentum", "0.5"], "no effect on adam"),
        (["run", "--function", "x^^2"], "Function: "),
        (["export"], "--output"),
        (["--port", "http"], "http"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(capsys, arguments, cause):
    assert main(arguments) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err


def test_reads_standard_input():
    done = subprocess.run([*GDVIZ, "run", "-", "--json"], input=b"1 3\n2 5\n", capture_output=True)
    assert json.loads(done.stdout)["best_fit"] == [1, 2]


@pytest.mark.parametrize(("options", "limit"), [([], 1_400_000), (["--shared-plotly"], 600_000)])
def test_an_export_keeps_to_its_size(tmp_path, options, limit):
    pins = "alpha:1.9,iterations:5000;alpha:0.001;optimizer:adam;optimizer:momentum;scale:1"
    main(["export", "--pins", pins, "-o", str(tmp_path / "page.html"), *options])
    assert (tmp_path / "page.html").stat().st_size < limit


def test_importing_gdviz_leaves_the_heavy_libraries_alone():
    program = "import gdviz, sys; gdviz.descend([1], [2]).message; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"dash", "plotly", "pandas"} & {*loaded}


def test_a_run_with_no_file_or_lesson_imports_neither_reader():
    program = "import sys, gdviz.hosts.cli as c; assert not c.main(['run']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"gdviz.data.tables", "gdviz.lessons.reading"} & {*loaded}


@pytest.mark.parametrize("words", [["run", "--history"], ["export", "-o"]])
@pytest.mark.parametrize("is_linked", [False, True])
def test_the_data_file_is_never_written_over(capsys, table, tmp_path, words, is_linked):
    before, output = Path(table).read_bytes(), table
    if is_linked:
        (output := tmp_path / "other.csv").hardlink_to(table)
    assert main([words[0], table, "--x", "size", words[1], str(output)]) == 2
    assert "would destroy" in capsys.readouterr().err
    assert Path(table).read_bytes() == before


def test_a_momentum_option_means_momentum_and_a_stored_link_keeps_its_meaning(capsys):
    assert result(capsys, "--momentum", "0.9")["optimizer"] == "momentum"
    assert result(capsys, "--link", "?momentum=0.5")["optimizer"] == "gd"


def test_several_inputs_and_a_function(capsys, table):
    found = result(capsys, table, "--x", "size", "--x", "rooms", "--y", "price", "--predict", "1 1")
    assert found["best_fit"] == approx([10, 0.2, 0], abs=1e-9)
    assert found["predictions"][0][0] == [1, 1]
    found = result(capsys, "--function", "-cos(x)", "--theta0", "1", "--alpha", "1")
    assert (found["theta"], found["kind"]) == (approx([0]), "converged")


def test_dates_are_accepted_for_predictions(capsys, tmp_path):
    (tmp_path / "t.csv").write_text("day,y\n2020-12-29,1\n2020-12-30,2\n2020-12-31,3\n")
    main(["run", str(tmp_path / "t.csv"), "--scale", "--predict", "2021; 2021-01-11"])
    printed = capsys.readouterr().out
    assert "h(2021-01-01) = 4" in printed and "h(2021-01-11) = 14" in printed


def test_a_reader_that_stops_early_is_no_error():
    process = subprocess.Popen([*GDVIZ, "run"], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.close()
    with process.stderr:
        assert (process.stderr.read(), process.wait()) == (b"", 0)
