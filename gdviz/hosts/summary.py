"""An experiment's result, for `gdviz run`."""

import math
from typing import Any

from gdviz.core.remedies import advice_for
from gdviz.core.words import counted, show
from gdviz.data.dates import date_text
from gdviz.problems.fit import Fit
from gdviz.render.letters import lettered
from gdviz.state import link
from gdviz.state.experiment import Experiment


def summary(experiment: Experiment) -> dict[str, Any]:
    run, settings, problem = experiment.run, experiment.settings, experiment.problem
    dataset, best, bowl, advice = experiment.dataset, problem.minimum, problem.bowl, advice_for(run)
    places = experiment.predict_at
    heights = run.predict(places).tolist() if len(places) else []
    is_several = dataset.width > 1
    return {
        "rows": dataset.count,
        "x": None if settings.function else list(dataset.x_names) if is_several else dataset.x_name,
        "y": None if settings.function else dataset.y_name,
        "formula": problem.formula,
        "names": list(problem.names),
        "optimizer": settings.optimizer,
        "scale": settings.scale,
        "alpha": settings.alpha,
        "iterations": run.last,
        "theta": run.theta.tolist(),
        "scaled_theta": run.scaled_theta.tolist() if settings.scale else None,
        "cost": float(run.final[-1]),
        "held_out_cost": held_out_cost(experiment),
        "best_fit": problem.to_data(best.theta).tolist() if best else None,
        "min_cost": best.cost if best else None,
        "alpha_limit": run.limit,
        "condition": finite(bowl.condition) if bowl else None,
        "iterations_needed": run.diagnosis.needed,
        "predictions": [
            [x if is_several else x[0], finite(h)]
            for x, h in zip(places.tolist(), heights, strict=True)
        ],
        "status": run.status,
        "kind": run.kind,
        "message": " ".join(filter(None, [run.message, advice.note])),
        "remedies": [remedy.changes for remedy in advice.remedies],
        "remarks": problem.remarks,
    }


def finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def held_out_cost(experiment: Experiment) -> float | None:
    if isinstance(experiment.problem, Fit) and experiment.settings.holdout:
        return finite(float(experiment.problem.held_out_cost(experiment.run.scaled_theta)))
    return None


def readable(experiment: Experiment, result: dict[str, Any]) -> str:
    problem, dataset = experiment.problem, experiment.dataset

    def outcome(theta: list[float], cost: float) -> str:
        return f"{problem.described(theta, 7)}, J = {show(cost, 7)}"

    def place(x: float | list[float]) -> str:
        dates = dataset.x_dates or [False] * dataset.width
        columns = zip(x if isinstance(x, list) else [x], dates, strict=True)
        return ", ".join(date_text(at) if is_date else show(at, 7) for at, is_date in columns)

    limit = f" (limit {show(result['alpha_limit'])})" if result["alpha_limit"] else ""
    method = f"{result['optimizer']}{', x scaled' if result['scale'] else ''}"
    days = " (in days since 1970-01-01)" if any(dataset.x_dates) else ""
    data = f"{counted(dataset.count, 'row')}, x = {dataset.x_name}{days}, y = {dataset.y_name}"
    scaled = zip(problem.names, result["scaled_theta"] or (), strict=False)
    held_out = result["held_out_cost"]
    best = "Best fit" if problem.region is None else "Best known"
    rows = [
        ("Data", dataset.count and data),
        *(("", note) for note in (*result["notes"], *result["remarks"])),
    ]
    findings = [
        ("Cost", result["formula"]),
        ("Method", f"{method}, α = {show(result['alpha'], 7)}{limit}"),
        ("Iterations", f"{result['iterations']:,}"),
        ("Result", outcome(result["theta"], result["cost"])),
        ("Scaled", ", ".join(f"{name} = {show(value, 7)}" for name, value in scaled)),
        ("Held out", held_out is not None and f"J = {show(held_out, 7)}"),
        (best, result["best_fit"] and outcome(result["best_fit"], result["min_cost"])),
        *(
            ("Predicts", f"h({place(x)}) = {'no value' if h is None else show(h, 7)}")
            for x, h in result["predictions"]
        ),
        ("Verdict", result["message"]),
        *(("Try", as_options(changes)) for changes in result["remedies"]),
    ]
    rows += lettered(findings, experiment.settings)
    # A file's own text must not steer the terminal.
    return "\n".join(
        f"{name:<12}{''.join(filter(str.isprintable, text))}" for name, text in rows if text
    )


def as_options(changes: dict[str, Any]) -> str:
    texts = {name: link.write(name, value) for name, value in changes.items() if value != ()}
    return " ".join(
        f"--{name.replace('_', '-')} {repr(text) if ';' in text else text or 'none'}"
        for name, text in texts.items()
    )
