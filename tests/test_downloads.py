import csv
import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

import gdviz
from gdviz.data.builtin import BUILTIN, load
from gdviz.data.dataset import Dataset
from gdviz.render.downloads.scripts import script_for
from gdviz.render.downloads.sheets import data_csv, history_csv

HOSTILE = {"x_names": ('=1+1"; stop()\n# é',), "y_name": "-y"}
X = np.random.RandomState(0).normal(1, 0.7, (2500, 2))
Y = np.sin(X[:, 0]) - X[:, 1]


def fit(rows=30, x=X[:, 0], y=Y, start=None, **settings):
    return lambda: gdviz.descend(x[:rows], y[:rows], 0.004, 60, start, **settings)


RUNS = [
    fit(2000, start=(1, -2), tolerance=1e-2),
    fit(2500, scale=True, loss="mse", names="b,m"),
    fit(2500, X, holdout=0.2, loss="huber", delta=0.3, scale="minmax"),
    fit(loss="sse", l2=0.5, l1=0.2, names="β₀,β₁", scale="minmax", start=(1, 1)),
    fit(loss="half-sse", fix="theta0", start=(2, 0), names="α,x"),
    fit(loss="mae", degree=3, scale=True, holdout=0.3, names="if,end"),
    fit(x=X, degree=2, l1=0.1, l2=0.1, fix="theta0", start=range(6), names="b,w"),
    fit(x=X * [1, 0], scale=True, loss="sse", names="截距,斜率"),
    fit(y=np.where(Y > 0, 4, 2), model="logistic", l2=0.1),
    fit(x=X, y=np.where(Y > 0, "yes", "no"), model="logistic", degree=2, scale=True),
    fit(model="gabor", start=(1, 9), loss="sse", l2=0.1),
    fit(x=np.arange(30) / 10, model="a*x^b", start=(1, 0.5), loss="huber"),
    fit(model="x + a", holdout=0.5),
    lambda: gdviz.minimize("rosenbrock", iterations=300),
    lambda: gdviz.minimize("-e^(-x^2) + |x|/pi - 2^-x", start=[1], names="t"),
    lambda: gdviz.minimize("tanh(xy) + sqrt(x^2+1)^3", (1, 2), fix="theta0", names="sin,alpha"),
]


@pytest.mark.parametrize(
    ("name", "interpreter"),
    [
        ("descent.py", [sys.executable]),
        pytest.param("descent.R", ["Rscript"], marks=pytest.mark.programs),
        pytest.param("descent.m", ["octave-cli", "--no-history"], marks=pytest.mark.programs),
    ],
)
@pytest.mark.parametrize("make", RUNS, ids=range(len(RUNS)))
def test_a_script_reproduces_the_run(tmp_path, name, interpreter, make):
    experiment = make().experiment()
    (tmp_path / name).write_text(script_for(experiment, name), encoding="ascii")
    if experiment.dataset.count > 2000:
        dataset = replace(experiment.dataset, y_name=HOSTILE["x_names"][0])
        (tmp_path / "data.csv").write_bytes(b"".join(data_csv(dataset)))
    printed = subprocess.check_output([*interpreter, name], cwd=tmp_path, text=True)
    numbers = list(map(float, re.findall(r"= (\S+)", printed)))
    assert numbers == approx(experiment.run.final, rel=1e-9)


def test_a_script_uses_the_courses_symbols():
    script = script_for(fit(names="b,w", loss="mse")().experiment(), "descent.py")
    assert "w = w - alpha * grad_w" in script
    assert "theta" not in script


@pytest.mark.parametrize("settings", [{"optimizer": "adam"}, {"batch_size": 2}, {"decay": 0.1}])
def test_no_script_is_offered_for_other_methods(settings):
    with pytest.raises(ValueError, match="plain batch descent only"):
        script_for(fit(**settings)().experiment(), "descent.py")


def cells(content):
    return list(csv.reader(b"".join(content).decode("utf-8-sig").splitlines()))


def test_the_data_keeps_its_digits_and_its_names_are_no_formulas():
    header, *rows = cells(data_csv(Dataset.of(X[:, 0], Y, **HOSTILE)))
    assert header == ["'=1+1\"; stop() # é", "'-y"]
    assert np.array_equal(np.array(rows, dtype=float).T, [X[:, 0], Y])


def test_the_data_keeps_its_dates_and_words():
    dataset = Dataset.of([[0, 1.5], [365, 2]], [1, 0], x_dates=(True, False), classes=("a,b", "=c"))
    assert cells(data_csv(dataset))[1:] == [
        ["1970-01-01", "1.5", "'=c"],
        ["1971-01-01", "2", "a,b"],
    ]


@pytest.mark.parametrize("name", [name for name, each in BUILTIN.items() if each.columns])
def test_a_built_in_set_comes_back_from_its_own_file(name, tmp_path):
    dataset, file = load(name), tmp_path / "data.csv"
    file.write_bytes(b"".join(data_csv(dataset)))
    table = gdviz.read_table(file, x=list(dataset.x_names), y=dataset.y_name)
    assert np.array_equal(table.y, dataset.y) and np.array_equal(table.x.ravel(), dataset.x.ravel())


def test_a_long_history_has_every_iteration():
    run = gdviz.descend([1, 2], [3, 5], 1e-5, 60_000, scale=True)
    header, *rows = cells(history_csv(run))
    assert header == ["iteration", "theta0", "theta1", "cost", "theta0_scaled", "theta1_scaled"]
    assert np.array(rows, float)[:, :4] == approx(np.column_stack([range(60_001), run.history]))


def test_a_history_has_every_parameter_and_the_held_out_cost():
    run = fit(x=X, names="b,w", holdout=0.2)()
    header, *rows = cells(history_csv(run))
    assert header == ["iteration", "b", "w1", "w2", "cost", "held_out_cost"]
    held_out = run.problem.inputs.held_out
    errors = run.theta[0] + X[held_out] @ run.theta[1:] - Y[held_out]
    assert np.array(rows[-1], float) == approx([60, *run.final, np.mean(errors**2) / 2])
