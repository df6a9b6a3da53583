"""The player as a Dash All-in-One component.

It stands in a frame of its own, so its styles and scripts cannot disturb the app around it.
The frame loads once, and each new run is posted to it.
"""

from typing import Any
from uuid import uuid4

from dash import MATCH, Input, State, clientside_callback, dcc, html

from gdviz.hosts.python.notebook import Names, compare
from gdviz.hosts.python.runs import Run
from gdviz.render.export import packed, packed_plotly
from gdviz.render.page.assets import script
from gdviz.render.page.panel import panel_words
from gdviz.render.page.render import render_page, to_json
from gdviz.service.picture import picture
from gdviz.state import link

# These would need other runs than the ones given, and the app's own controls take their place.
NOT_HERE = "alpha", "scale"

# The frame may not be listening yet, so it also gets the newest runs whenever it asks.
POST_RUNS = """(runs, id) => {
  const frame = document.getElementById(JSON.stringify(id, Object.keys(id).sort()));
  const post = () => frame.runs && frame.contentWindow.postMessage({ runs: frame.runs }, "*");
  if (!("runs" in frame))
    addEventListener("message", ({ source, data }) => {
      if (source === frame.contentWindow && data === "gdviz is ready") post();
    });
  frame.runs = runs;
  post();
}"""


class PlayerAIO(html.Div):
    """Plays the runs in its store. A callback's output can be `PlayerAIO.ids.runs(aio_id)`,
    with the property "data" and the value of `PlayerAIO.show(...)`."""

    class ids:
        @staticmethod
        def runs(aio_id: Any) -> dict[str, Any]:
            return {"component": "PlayerAIO", "subcomponent": "runs", "aio_id": aio_id}

        @staticmethod
        def frame(aio_id: Any) -> dict[str, Any]:
            return {"component": "PlayerAIO", "subcomponent": "frame", "aio_id": aio_id}

    def __init__(
        self,
        runs: str | None = None,
        aio_id: Any = None,
        frame_props: dict[str, Any] | None = None,
    ) -> None:
        """`runs` is what it starts with, from `show`. `frame_props` go to its `html.Iframe`."""
        aio_id = str(uuid4()) if aio_id is None else aio_id
        page = render_page(
            "component.html",
            {},
            link="embed=1",
            player=packed(script("component")),
            plotly=packed_plotly(),
        )
        frame: dict[str, Any] = {"title": "Gradient descent", "allow": "fullscreen"}
        frame |= frame_props or {}
        frame["style"] = {"width": "100%", "height": 560, "border": 0} | frame.get("style", {})
        super().__init__(
            [
                dcc.Store(id=self.ids.runs(aio_id), data=runs),
                html.Iframe(
                    id=self.ids.frame(aio_id), srcDoc=page, sandbox="allow-scripts", **frame
                ),
            ]
        )

    @staticmethod
    def show(*runs: Run, panels: Names = (), hide: Names = (), play: bool = True) -> str:
        """Up to six runs, as for `gdviz.compare`. Without `play`, they are shown at their end."""
        experiment = compare(*runs, panels=panels, hide=hide).experiment
        settings = experiment.settings
        values = link.write_all(settings.but(hide=(*settings.hide, *NOT_HERE), embed=True))
        values["step"] = "" if play else "end"
        return to_json(picture(experiment, {}, {}) | panel_words(experiment) | {"values": values})


clientside_callback(
    POST_RUNS,
    Input(PlayerAIO.ids.runs(MATCH), "data"),
    State(PlayerAIO.ids.frame(MATCH), "id"),
)
