"""The operations of src/protocol.ts."""

import threading
from collections.abc import Iterable
from typing import Any

import frida
from devices import Devices, list_applications, list_processes, name_of
from outbox import MAX_DEPTH, Message, Outbox, WorkerError, compact, is_too_deep
from sessions import Sessions, in_time


class Operations:
    def __init__(self, outbox: Outbox, max_result_bytes: int) -> None:
        self._outbox = outbox
        self._max_result_bytes = max_result_bytes
        self._sessions = Sessions(outbox)
        self._devices = Devices(self._sessions.has_any_on)
        self._running: dict[int, Any] = {}

    def serve(self, requests: Iterable[Message]) -> None:
        try:
            for request in requests:
                if "cancel" not in request:
                    self._running[request["id"]] = frida.Cancellable()
                    self._sessions.expect(request["op"], request["args"])
                    threading.Thread(target=self._answer, kwargs=request, daemon=True).start()
                elif (cancellable := self._running.get(request["cancel"])) is not None:
                    cancellable.cancel()
        finally:
            for cancellable in list(self._running.values()):
                cancellable.cancel()
            self._sessions.close_all()
            in_time([self._devices.close])

    def _answer(self, id: int, op: str, args: Message) -> None:
        try:
            self._outbox.send({"id": id, "result": self._run(op, args, self._running[id])})
        except Exception as error:
            self._outbox.send({"id": id, "error": {"kind": getattr(error, "kind", "frida"), "message": str(error)}})
        del self._running[id]

    def _run(self, op: str, args: Message, cancellable: Any) -> Any:
        sessions = self._sessions
        if op == "attach":
            sessions.open(args["session"], args["pid"], self._devices.using(args["device"], cancellable))
        elif op == "spawn":
            target = {"program": args["program"], "argv": args["argv"]}
            return sessions.open(args["session"], target, self._devices.using(args["device"], cancellable))
        elif "device" in args:
            with self._devices.using(args["device"], cancellable) as device, cancellable:
                return on_device(device, op, args)
        elif op == "resume":
            sessions.resume(args["session"])
        elif op == "kill":
            with cancellable:
                sessions.kill(args["session"])
        elif op == "load":
            sessions.load(args["script"], args["source"], cancellable)
        elif op == "call":
            with cancellable:
                result = sessions.call(args["script"], args["name"], args["args"])
            if is_too_deep(result):
                raise WorkerError("too-deep", str(MAX_DEPTH))
            if (size := len(compact(result))) > self._max_result_bytes:
                raise WorkerError("too-large", str(size))
            return result
        elif op == "closeScript":
            return sessions.close_scripts([args["script"]])
        elif op == "closeSession":
            return sessions.close_session(args["session"])
        return None


def on_device(device: Any, op: str, args: Message) -> Any:
    if op == "probe":
        parameters = device.query_system_parameters()
        system = parameters.get("os", {})
        name = " ".join(system[key] for key in ("name", "version") if key in system)
        return {"id": device.id, "access": parameters.get("access"), "os": name or None}
    if op == "processes":
        return list_processes(device)
    if op == "applications":
        return list_applications(device, args["identifiers"])
    if op == "killOrphan" and name_of(device, args["pid"]) == args["name"]:
        device.kill(args["pid"])
    return None
