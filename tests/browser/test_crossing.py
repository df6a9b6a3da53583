"""Features where they meet."""

import json

import numpy as np
import pytest
from pytest import approx

import gdviz
from gdviz.core.optimizers import OPTIMIZERS
from gdviz.hosts.cli import main


@pytest.mark.parametrize(
    ("optimizer", "rows", "batch_size"),
    [
        ("adam", 40, 7),
        pytest.param("momentum", 5000, 32, marks=pytest.mark.slow),
        *(pytest.param(name, 40, None, marks=pytest.mark.slow) for name in OPTIMIZERS),
    ],
)
def test_every_interface_gives_the_same_numbers(
    visit, tmp_path, capsys, optimizer, rows, batch_size
):
    x = np.random.RandomState(2).uniform(1950, 2020, rows)
    y = 0.3 * x + np.cos(x)
    table = "year,level\n" + "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True))
    (tmp_path / "table.csv").write_text(table)
    run = gdviz.descend(x, y, 0.05, 60, scale=True, optimizer=optimizer, batch_size=batch_size)

    visitor = visit("tool=table").upload(table).press("#scrubber", "End").click("#explore")
    visitor.button("Compare").button("Pin this run").click("#set-scale")
    visitor.click("#method-settings summary").choose("#set-optimizer", optimizer)
    if batch_size:
        visitor.type("#set-batch_size", str(batch_size))
    visitor.type("#set-iterations", "60").type("#alpha", "0.05")
    (tmp_path / "page.html").write_bytes(visitor.button("Export").download("Download the page"))
    links = [(tmp_path / "page.html").as_uri()]
    if rows <= 2000:
        links.append(visitor.link.replace("?", "?embed=1&"))
    for shown in (visitor, *map(visit, links)):
        assert (*shown.theta, shown.readout["cost"]) == approx(run.history[-1], rel=1e-12)
        assert shown.status == run.status
        assert shown.page.locator("#legend li").count() == 2

    main(["run", str(tmp_path / "table.csv"), "--link", visitor.link, "--json"])
    assert json.loads(capsys.readouterr().out)["theta"] == run.theta.tolist()
