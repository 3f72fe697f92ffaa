"""Sessions and their scripts. Frida's calls block, so each request has a thread of its own."""

import base64
import re
import threading
import time
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from typing import Any, Callable, Optional, Union

from devices import name_of
from outbox import Message, Outbox, WorkerError

# A script that loops or sleeps holds up all that touches its process, so no step of closing is waited for longer.
STEP_SECONDS = 2
# Android gives an app 20 s to launch.
OPENING_SECONDS = 25


@dataclass
class Session:
    opened: threading.Event = field(default_factory=threading.Event)
    closing: threading.Lock = field(default_factory=threading.Lock)
    resuming: threading.Lock = field(default_factory=threading.Lock)
    device: Any = None
    pid: int = 0
    is_suspended: bool = False
    session: Any = None


@dataclass
class Script:
    session: str
    created: threading.Event = field(default_factory=threading.Event)
    script: Any = None


def in_time(works: Iterable[Callable[[], Any]], seconds: float = STEP_SECONDS) -> bool:
    """Says whether all ended well in time. None is ever cancelled, which would leave a loop running for good."""
    ended = []

    def run(work: Callable[[], Any]) -> None:
        with suppress(Exception):
            work()
            ended.append(work)

    threads = [threading.Thread(target=run, args=(work,), daemon=True) for work in works]
    for thread in threads:
        thread.start()
    until = time.monotonic() + seconds
    for thread in threads:
        thread.join(max(0, until - time.monotonic()))
    return len(ended) == len(threads)


def with_base64(value: Any) -> Any:
    if isinstance(value, bytes):
        return {"base64": base64.b64encode(value).decode()}
    return [with_base64(part) for part in value] if isinstance(value, tuple) else value


def call_export(script: Any, name: str, args: list[Any]) -> Any:
    # The public way turns snake_case into camelCase, so it cannot reach a name that has an underscore.
    if "_" in name:
        return script._rpc_request(["call", name, args])
    return script.exports_sync.__getattr__(re.sub("[A-Z]", lambda match: f"_{match[0].lower()}", name))(*args)


def stop(entry: Script) -> None:
    entry.created.wait()
    script = entry.script
    # Only `terminate` ends a loop, and only if it comes first. It is there from 17.14, on both sides.
    with suppress(Exception):
        script.terminate()
        return
    if script is not None and not script.is_destroyed:
        script.unload()


class Sessions:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._sessions: dict[str, Session] = {}
        self._scripts: dict[str, Script] = {}

    def expect(self, op: str, args: Message) -> None:
        """Runs in the order of the requests, so that a close always finds what an earlier one is still making."""
        if op in ("attach", "spawn"):
            self._sessions[args["session"]] = Session()
        elif op == "load":
            self._scripts[args["script"]] = Script(args["session"])

    def has_any_on(self, device: Any) -> bool:
        return any(entry.device is device for entry in list(self._sessions.values()))

    def open(self, name: str, target: Union[int, Message], lookup: AbstractContextManager[Any]) -> int:
        """Is never cancelled, since that can leave Frida's agent or a suspended process behind.

        The host closes the session instead, which waits for this and undoes it.
        """
        entry = self._sessions[name]

        def on_detached(reason: str, crash: Any) -> None:
            if reason == "process-terminated":
                entry.is_suspended = False
            summary = None if crash is None else crash.summary
            self._outbox.send({"notice": "detached", "session": name, "reason": reason, "crash": summary})

        try:
            with lookup as device:
                entry.device = device
                # On this computer the program would otherwise share the worker's stdin, which is the protocol's.
                stdio = "pipe" if device.type == "local" else None
                entry.pid = target if isinstance(target, int) else device.spawn(**target, stdio=stdio)
                entry.is_suspended = not isinstance(target, int)
                if entry.is_suspended and name not in self._sessions:
                    device.kill(entry.pid)
                if entry.is_suspended:
                    known_as = name_of(device, entry.pid) or ""
                    self._outbox.send({"notice": "spawned", "session": name, "pid": entry.pid, "name": known_as})
                entry.session = device.attach(entry.pid)
                entry.session.on("detached", on_detached)
                if name not in self._sessions:
                    entry.session.detach()
                return entry.pid
        finally:
            entry.opened.set()

    def resume(self, name: str) -> None:
        """Is never cancelled, since nobody would then know whether closing has to kill the process."""
        entry = self._live(name)
        with entry.resuming:
            entry.device.resume(entry.pid)
            entry.is_suspended = False
            self._outbox.send({"notice": "resumed", "session": name})

    def kill(self, name: str) -> None:
        entry = self._live(name)
        entry.device.kill(entry.pid)
        entry.is_suspended = False

    def _live(self, name: str) -> Session:
        entry = self._sessions.get(name)
        if entry is None:
            raise WorkerError("frida", "Session is gone")
        return entry

    def load(self, name: str, source: str, cancellable: Any) -> None:
        entry, emit = self._scripts[name], self._outbox.events_of(name)

        def on_message(message: Message, data: Optional[bytes]) -> None:
            if message["type"] == "send":
                emit({"type": "send", "payload": message.get("payload")}, data)
            else:
                payload = {"description": message.get("description"), "stack": message.get("stack")}
                emit({"type": "error", "payload": payload}, None)

        try:
            with cancellable:
                entry.script = self._sessions[entry.session].session.create_script(source, name="script")
        finally:
            entry.created.set()
        entry.script.set_log_handler(lambda level, text: emit({"type": "log", "level": level, "payload": text}, None))
        entry.script.on("message", on_message)
        entry.script.on("destroyed", lambda: self._outbox.send({"notice": "destroyed", "script": name}))
        if name not in self._scripts:
            raise WorkerError("frida", "Script is destroyed")
        entry.script.load()

    def call(self, name: str, export: str, args: list[Any]) -> Any:
        entry = self._scripts.get(name)
        if entry is None:
            raise WorkerError("frida", "Script is destroyed")
        try:
            return with_base64(call_export(entry.script, export, args))
        except Exception as error:
            if type(error).__name__ != "RPCException":
                raise
            message, _, stack = (*error.args, None, None)[:3]
            raise WorkerError("script", stack or str(message or "null")) from error

    def close_scripts(self, names: list[str]) -> bool:
        entries = [self._scripts.pop(name, None) for name in names]
        return in_time(lambda entry=entry: stop(entry) for entry in entries if entry is not None)

    def close_session(self, name: str) -> bool:
        entry = self._sessions.get(name)
        if entry is None:
            return True
        with entry.closing:
            entry.opened.wait(STEP_SECONDS if entry.is_suspended else OPENING_SECONDS)
            if entry.resuming.acquire(timeout=OPENING_SECONDS):
                entry.resuming.release()
            was_suspended, entry.is_suspended = entry.is_suspended, False
            is_killed = was_suspended and in_time([lambda: entry.device.kill(entry.pid)], 2 * STEP_SECONDS)
            unloaded = self.close_scripts([key for key, one in list(self._scripts.items()) if one.session == name])
            is_detached = entry.session is None or entry.session.is_detached or in_time([entry.session.detach])
            self._sessions.pop(name, None)
            return is_killed if was_suspended else bool(unloaded and is_detached)

    def close_all(self) -> None:
        closings = [lambda name=name: self.close_session(name) for name in list(self._sessions)]
        in_time(closings, OPENING_SECONDS + 4 * STEP_SECONDS)
