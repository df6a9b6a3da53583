"""All that the page can ask, and all that it can be told.

A request carries the whole state, so any process can answer it and none remembers anything.
"""

from collections.abc import Iterable
from typing import Any, Literal, NotRequired, TypedDict

Json = dict[str, Any]
Texts = dict[str, str]


class Extras(TypedDict, total=False):
    """What the page knows besides the settings. None of it is part of a link."""

    hold: Any  # the boxes of the axes, while they are to stay as they are

    check: list[str]  # the student's next θ, as typed


class View(TypedDict):
    values: Texts  # the settings, as in a link
    xy: NotRequired[str]  # the user's own data, packed


class ViewRequest(View):
    """The view after a change, or with none, the view as it is."""

    kind: Literal["view"]
    link: NotRequired[str]  # a query as someone wrote it, whose settings go over `values`
    change: NotRequired[Texts | None]
    have: NotRequired[Texts]  # the key of each part that the page holds already
    extras: NotRequired[Extras]
    is_ahead: NotRequired[bool]  # the change is still being typed, so a crowded server may decline


class ViewReply(TypedDict):
    values: Texts
    xy: NotRequired[str]  # left out if the data is as it was sent
    errors: Texts  # by the name of the setting; a change with errors was not made
    effects: NotRequired[dict[str, bool]]  # of the change: see state.changes.Effects
    shown: Json  # the figures, the run and the words; it becomes the player's state


class NeedsPoints(TypedDict):
    """The request had a sample of the data. Send it again with every point."""

    needs_points: Literal[True]


class SweepRequest(View):
    """The run at each stop of the α slider."""

    kind: Literal["sweep"]


class SweepReply(TypedDict):
    sweep: Json


class TableRequest(TypedDict):
    """Reads the file that comes with the request."""

    kind: Literal["table"]
    options: Json  # how to read it
    want: NotRequired[Literal["points", "csv"]]  # all the points, and not only a sample


class TableReply(TypedDict):
    html: str  # the sheet as it was read, or why it could not be
    x: list[int]  # the chosen columns, from 1; 0 is the row number
    y: int | None
    xy: NotRequired[str]


class DownloadRequest(View):
    kind: Literal["download"]
    name: str
    shared_plotly: NotRequired[bool]  # the page finds plotly.js beside it


class FileReply(TypedDict):
    """The one reply that is not sent as JSON. The page gets it as `{blob}`."""

    content: Iterable[bytes]
    type: str  # its media type


class Refusal(TypedDict):
    """Asking again would not help."""

    refusal: str


Request = ViewRequest | SweepRequest | TableRequest | DownloadRequest
Reply = ViewReply | NeedsPoints | SweepReply | TableReply | FileReply | Refusal
