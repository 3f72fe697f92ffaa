"""All that goes to the host. Of a script's events it holds no more than the host would keep."""

import base64
import json
import os
import threading
import time
from collections import deque
from contextlib import suppress
from datetime import datetime, timezone
from itertools import count
from typing import Any, Callable, Optional

FLUSH_SECONDS = 0.01
MAX_DEPTH = 200
TOO_DEEP = f"A value is nested more than {MAX_DEPTH} deep, and was left out."

Message = dict[str, Any]
Emit = Callable[[Message, Optional[bytes]], None]


class WorkerError(Exception):
    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


def compact(value: Any) -> bytes:
    """Sized as JSON.stringify would make it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def is_too_deep(value: Any, room: int = MAX_DEPTH) -> bool:
    """json.dumps, and the host, would run out of stack."""
    if not isinstance(value, (dict, list)):
        return False
    items = value.values() if isinstance(value, dict) else value
    return room == 0 or any(is_too_deep(item, room - 1) for item in items if isinstance(item, (dict, list)))


def bounded(happening: Message, data: Optional[bytes], max_bytes: int) -> Message:
    payload = happening["payload"]
    if is_too_deep(payload):
        return {**happening, "payload": TOO_DEEP, "truncated": True}
    text = payload.encode(errors="replace") if isinstance(payload, str) else compact(payload)
    original_bytes = len(text) + len(data or b"")
    event = dict(happening)
    if data is not None:
        event["data"] = base64.b64encode(data[: max(0, max_bytes - len(text))]).decode()
    if len(text) > max_bytes:
        event["payload"] = text[:max_bytes].decode(errors="ignore")
    if original_bytes > max_bytes:
        event.update(truncated=True, originalBytes=original_bytes)
    return event


class Outbox:
    """One thread does all the writing, so that a host that is slow to read never holds up Frida's own thread."""

    def __init__(self, options: Message) -> None:
        self._options = options
        self._changed = threading.Condition()
        self._events: dict[str, deque[Message]] = {}
        self._messages: list[Message] = []
        # Whatever else prints goes to stderr from here on.
        self._stream = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)

    def start(self) -> None:
        threading.Thread(target=self._keep_writing, daemon=True).start()

    def events_of(self, script: str) -> Emit:
        """Gives the function that takes one script's events."""
        numbers = count(1)

        def emit(happening: Message, data: Optional[bytes]) -> None:
            now = datetime.now(timezone.utc).isoformat(timespec="milliseconds").replace("+00:00", "Z")
            event = bounded(happening, data, self._options["maxEventDataBytes"])
            with self._changed:
                waiting = self._events.setdefault(script, deque(maxlen=self._options["eventBufferSize"]))
                waiting.append({"seq": next(numbers), "time": now, **event})
                self._changed.notify()

        return emit

    def send(self, message: Message) -> None:
        with self._changed:
            self._messages.append(message)
            self._changed.notify()

    def flush(self) -> None:
        with self._changed:
            events, messages, self._events, self._messages = self._events, self._messages, {}, []
        batches = [{"notice": "events", "script": script, "events": list(some)} for script, some in events.items()]
        # With the host dead, nothing can be written, and the cleaning up has to go on.
        with suppress(OSError):
            self._stream.write(b"".join(json.dumps(one).encode() + b"\n" for one in batches + messages))
            self._stream.flush()

    def _keep_writing(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._events or self._messages)
                is_urgent = bool(self._messages)
            if not is_urgent:
                time.sleep(FLUSH_SECONDS)
            self.flush()
