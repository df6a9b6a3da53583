"""The callbacks: controls in, figures out. `gdviz.service.handle` does the work.

They return JSON as text, which Dash passes on without walking through every number.
"""

from typing import Any

from dash import ClientsideFunction, Dash, Input, Output, State, no_update

from gdviz.hosts.server.crowd import Crowd
from gdviz.render.page.render import to_json
from gdviz.service.messages import Json, Texts


def add_callbacks(app: Dash, crowd: Crowd) -> None:
    def answer(request: Any, controls: Texts) -> Json:
        xy = controls.pop("xy", "")
        reply = crowd.answer(request | {"values": controls, "xy": xy})
        return reply | {"id": request["id"]}

    @app.callback(
        Output("fit-figure", "data"),
        Output("surface-figure", "data"),
        Output("contour-figure", "data"),
        Output("cost-figure", "data"),
        Output("run", "data"),
        Input("view-request", "data"),
        State("data-controls", "data"),
        State("hyperparameters", "data"),
        State("options", "data"),
        prevent_initial_call=True,
    )
    def update_figures(request: Json, data: Texts, hyperparameters: Texts, options: Texts) -> Any:
        """Only the figures that have changed. For a new α alone, see posts.py."""
        reply = answer(request, data | hyperparameters | options)
        changed = reply["shown"]["parts"] if "shown" in reply else {}
        names = "fit", "surface", "contour", "cost"
        reply["figures"] = [name for name in names if name in changed]
        figures = [to_json(changed.pop(name)) if name in changed else no_update for name in names]
        return *figures, to_json(reply)

    @app.callback(
        Output("slider-runs", "data"),
        Input("sweep-request", "data"),
        State("data-controls", "data"),
        State("hyperparameters", "data"),
        State("options", "data"),
        prevent_initial_call=True,
    )
    def update_slider(request: Json, data: Texts, hyperparameters: Texts, options: Texts) -> str:
        """The run at each stop of the α slider, so that a drag waits for nothing."""
        return to_json(answer(request, data | hyperparameters | options))

    # These two are in assets/app/server.js.
    app.clientside_callback(
        ClientsideFunction("gdviz", "showFigures"),
        Input("run", "data"),
        State("fit-figure", "data"),
        State("surface-figure", "data"),
        State("contour-figure", "data"),
        State("cost-figure", "data"),
    )
    app.clientside_callback(ClientsideFunction("gdviz", "fillSlider"), Input("slider-runs", "data"))
