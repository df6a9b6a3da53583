"""In a full lecture hall, what someone waits for comes before what is only worked out ahead."""

import threading
import time
from functools import lru_cache
from typing import Any

from gdviz.lessons.model import Library
from gdviz.service import handle
from gdviz.service.messages import Json, Request, SweepRequest

# All in seconds.
TURN = 0.2  # that a request waits for the one before it, and then works beside it
MOMENT = 0.15  # after which to ask again, if only another request is in the way
REST = 0.15  # with no work ahead, for each request that had to share the CPU with a sweep
LONGEST_REST = 2

NOT_IN_A_SWEEP = {"alpha", "step", "speed", "camera", "zoom", "theme"}


class Crowd:
    """What one process is doing. Its counts need no lock, as a wrong one only costs time."""

    def __init__(self, lessons: Library) -> None:
        self.lessons = lessons
        self.turn = threading.Lock()
        self.under_way: list[object] = []
        self.awaited = 0
        self.rests_until = 0.0
        # A class follows one link, so most of it asks for the same sweep. Each sweep has an empty
        # reply here, which the first request to be let through fills in.
        self.kept_sweep = lru_cache(maxsize=32)(lambda _: dict[str, Any]())

    def answer(self, request: Request, file: bytes = b"") -> Json:
        if request["kind"] == "sweep":
            return self.sweep(request)
        if request.get("is_ahead") and (refusal := self.put_off()):
            return refusal
        self.awaited += 1
        return self.work_out(request, file)

    def put_off(self) -> Json | None:
        """If this is no time to work ahead, a reply that says how long to wait."""
        rest = self.rests_until - time.monotonic()
        return {"busy": max(rest, 0) + MOMENT} if self.under_way or rest > 0 else None

    def sweep(self, request: SweepRequest) -> Json:
        """It costs as much as many views. While it is put off, the slider asks for each α."""
        values = sorted(each for each in request["values"].items() if each[0] not in NOT_IN_A_SWEEP)
        is_private = request.get("xy") or request["values"].get("path")
        reply = {} if is_private else self.kept_sweep(repr(values))
        if not reply:
            if refusal := self.put_off():
                return refusal
            before = self.awaited
            reply |= self.work_out(request)
            self.rests_until = time.monotonic() + min(REST * (self.awaited - before), LONGEST_REST)
        return reply

    def work_out(self, request: Request, file: bytes = b"") -> Json:
        """One at a time, since threads that take turns at Python's lock waste much of the CPU."""
        self.under_way.append(mark := object())
        has_turn = request["kind"] != "sweep" and self.turn.acquire(timeout=TURN)
        try:
            return {**handle(request, self.lessons, file)}
        finally:
            self.under_way.remove(mark)
            if has_turn:
                self.turn.release()
