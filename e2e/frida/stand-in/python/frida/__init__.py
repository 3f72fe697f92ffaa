"""Frida's Python binding, as a client of world.ts. FRIDA_STAND_IN_VERSION chooses 16's habits or 17's."""

import base64
import json
import os
import socket
import threading
from itertools import count
from types import SimpleNamespace
from typing import Any, Callable, Optional

__version__ = os.environ.get("FRIDA_STAND_IN_VERSION", "17.17.0")
MAJOR = int(__version__.split(".")[0])

_socket = socket.create_connection(("127.0.0.1", int(os.environ["FRIDA_STAND_IN_PORT"])))
_socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
_changed = threading.Condition()
_numbers = count(1)
_replies: dict[int, dict[str, Any]] = {}
_made: dict[int, Any] = {}
_current = threading.local()


class RPCException(Exception):
    pass


class Cancellable:
    is_cancelled = False

    def cancel(self) -> None:
        with _changed:
            self.is_cancelled = True
            _changed.notify_all()

    def __enter__(self) -> None:
        _current.cancellable = self

    def __exit__(self, *_: Any) -> None:
        _current.cancellable = None


def _send(op: str, **args: Any) -> int:
    number = next(_numbers)
    given = {name: value for name, value in args.items() if value is not None}
    with _changed:
        _socket.sendall(json.dumps({"id": number, "op": op, "args": given}).encode() + b"\n")
    return number


def _wait(is_done: Callable[[], bool]) -> None:
    cancellable = getattr(_current, "cancellable", None) or Cancellable()
    with _changed:
        _changed.wait_for(lambda: is_done() or cancellable.is_cancelled)
    if not is_done():
        raise RuntimeError("operation was cancelled")


def _ask(op: str, **args: Any) -> Any:
    number = _send(op, **args)
    _wait(lambda: number in _replies)
    reply = _replies.pop(number)
    if "error" in reply:
        raise RuntimeError(reply["error"][0].lower() + reply["error"][1:])
    return reply["result"]


def _listen() -> None:
    for line in _socket.makefile("rb"):
        message = json.loads(line)
        if "signal" in message:
            _made[message["handle"]].take(message["signal"], *message["values"])
        else:
            _replies[message["id"]] = message
        with _changed:
            _changed.notify_all()


class _Handle:
    def __init__(self, op: str, **args: Any) -> None:
        self.handlers: dict[str, Callable[..., None]] = {}
        self.number = next(_numbers)
        _made[self.number] = self
        _ask(op, made=self.number, version=MAJOR, **args)

    def on(self, signal: str, handler: Callable[..., None]) -> None:
        self.handlers[signal] = handler

    def emit(self, signal: str, *values: Any) -> None:
        self.handlers.get(signal, lambda *_: None)(*values)


class _Exports:
    def __init__(self, script: "Script") -> None:
        self._script = script

    def __getattr__(self, name: str) -> Callable[..., Any]:
        first, *rest = (name.lower() if MAJOR < 17 else name).split("_")
        camel = first + "".join(word[:1].upper() + word[1:] for word in rest)
        return lambda *args: self._script._rpc_request(["call", camel, list(args)])


class Script(_Handle):
    is_destroyed = False

    def __init__(self, session: int, source: str) -> None:
        self.exports_sync = _Exports(self)
        self._answers: dict[int, tuple[list[Any], Optional[bytes]]] = {}
        super().__init__("create", handle=session, source=source)
        if MAJOR >= 17:
            self.terminate = lambda: _ask("terminate", handle=self.number)

    def load(self) -> None:
        _ask("load", handle=self.number)

    def unload(self) -> None:
        _ask("unload", handle=self.number)

    def set_log_handler(self, handler: Callable[[str, str], None]) -> None:
        self.on("log", handler)

    def take(self, signal: str, text: str = "", encoded: Optional[str] = None) -> None:
        if signal == "destroyed":
            self.is_destroyed = True
            return self.emit(signal)
        message, data = json.loads(text), None if encoded is None else base64.b64decode(encoded)
        payload = message.get("payload")
        if message["type"] == "log":
            self.emit("log", message["level"], payload)
        elif isinstance(payload, list) and payload[:1] == ["frida:rpc"]:
            self._answers[payload[1]] = (payload[2:], data)
        else:
            self.emit("message", message, data)

    def _rpc_request(self, args: list[Any]) -> Any:
        number = next(_numbers)
        _send("post", handle=self.number, json=json.dumps(["frida:rpc", number, *args]))
        _wait(lambda: number in self._answers or self.is_destroyed)
        if number not in self._answers:
            raise RuntimeError("script has been destroyed")
        (outcome, *values), data = self._answers.pop(number)
        if outcome == "error":
            raise RPCException(*values[:3])
        return values[0] if data is None else data


class Session(_Handle):
    is_detached = False

    def create_script(self, source: str, name: str) -> Script:
        return Script(self.number, source)

    def detach(self) -> None:
        _ask("detach", handle=self.number)

    def take(self, signal: str, *values: Any) -> None:
        self.is_detached = True
        self.emit(signal, *values)


class Device:
    is_lost = False

    def __init__(self, id: str, type: str, remote: Optional[dict[str, Any]] = None) -> None:
        self.id, self.type, self._where = id, type, {"device": id, "remote": remote}

    def query_system_parameters(self) -> Any:
        return _ask("parameters", **self._where)

    def enumerate_processes(self, pids: Optional[list[int]] = None, scope: str = "minimal") -> list[Any]:
        listed = _ask("processes", pids=pids, **self._where)
        return [SimpleNamespace(**one, parameters={"ppid": 1, **one} if scope == "metadata" else {}) for one in listed]

    def enumerate_applications(self, identifiers: Optional[list[str]] = None) -> list[Any]:
        return [SimpleNamespace(**app) for app in _ask("applications", identifiers=identifiers, **self._where)]

    def spawn(self, program: str, argv: Optional[list[str]], stdio: Optional[str]) -> int:
        return _ask("spawn", program=program, argv=argv, **self._where)

    def attach(self, pid: int) -> Session:
        return Session("attach", pid=pid, **self._where)

    def resume(self, pid: int) -> None:
        _ask("resume", pid=pid, **self._where)

    def kill(self, pid: int) -> None:
        _ask("kill", pid=pid, **self._where)


class DeviceManager:
    _epoch = None

    def enumerate_devices(self) -> list[Device]:
        answer = _ask("devices", epoch=self._epoch)
        self._epoch = answer["epoch"]
        return [Device(**facts) for facts in answer["devices"]]

    def add_remote_device(self, address: str, **options: Any) -> Device:
        return Device(f"socket@{address}", "remote", options)

    def close(self) -> None:
        self._epoch = -1


def get_device_manager() -> DeviceManager:
    return DeviceManager()


if MAJOR < 17:
    core = SimpleNamespace(DeviceManager=lambda native: native)
    _frida = SimpleNamespace(DeviceManager=DeviceManager)

threading.Thread(target=_listen, daemon=True).start()
_send("hello", pid=os.getpid(), env=dict(os.environ))
