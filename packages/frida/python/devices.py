"""Finds devices, and lists what is on them."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Callable, Optional

import frida
from outbox import Message, WorkerError

POLL_SECONDS = 0.25


@dataclass(eq=False)
class Manager:
    manager: Any
    lookups: int = 0
    given: dict[str, Any] = field(default_factory=dict)


def new_manager() -> Any:
    # Frida 16 and the first releases of 17 have no public way to make one.
    if hasattr(frida, "core"):
        return frida.core.DeviceManager(frida._frida.DeviceManager())
    return frida.DeviceManager()


def find(manager: Any, spec: Message) -> Any:
    if spec["kind"] == "remote":
        options = {name.replace("Interval", "_interval"): value for name, value in spec["options"].items()}
        return manager.add_remote_device(spec["address"], **options)
    found = [
        device
        for device in manager.enumerate_devices()
        if spec["kind"] in ("id", device.type) and spec.get("id") in (None, device.id)
    ]
    if len(found) > 1:
        raise WorkerError("ambiguous", "Several devices match")
    return found[0] if found else None


class Devices:
    def __init__(self, is_in_use: Callable[[Any], bool]) -> None:
        self._is_in_use = is_in_use
        self._lock = threading.Lock()
        self._managers = [Manager(frida.get_device_manager())]

    @contextmanager
    def using(self, spec: Message, cancellable: Any) -> Iterator[Any]:
        """The device stays usable within this, and for as long as it has a session."""
        until = time.monotonic() + spec["waitMs"] / 1000
        for attempt in count():
            # A manager connects to adb once, so after adb has restarted only a new one sees phones.
            entry = self._take(is_new=attempt == 1)
            try:
                with cancellable:
                    device = find(entry.manager, spec)
                if device is not None:
                    known = entry.given.get(device.id)
                    entry.given[device.id] = device if known is None or known.is_lost else known
                    yield entry.given[device.id]
                    return
            finally:
                with self._lock:
                    entry.lookups -= 1
            if attempt > 0 and time.monotonic() >= until:
                raise WorkerError("frida", "Device not found")
            time.sleep(POLL_SECONDS if attempt > 0 else 0)

    def close(self, managers: Optional[list[Manager]] = None) -> None:
        for entry in self._managers if managers is None else managers:
            with suppress(Exception):
                # Frida 16's wrapper has no close of its own.
                getattr(entry.manager, "_impl", entry.manager).close()

    def _take(self, is_new: bool) -> Manager:
        unused: list[Manager] = []
        with self._lock:
            if is_new:
                unused = [
                    entry
                    for entry in self._managers
                    if entry.lookups == 0 and not any(map(self._is_in_use, entry.given.values()))
                ]
                self._managers = [entry for entry in self._managers if entry not in unused] + [Manager(new_manager())]
            newest = self._managers[-1]
            newest.lookups += 1
        self.close(unused)
        return newest


def list_processes(device: Any) -> list[Message]:
    return [
        {
            "pid": process.pid,
            "name": process.name,
            "parentPid": process.parameters.get("ppid"),
            "applications": list(process.parameters.get("applications", [])),
        }
        for process in device.enumerate_processes(scope="metadata")
    ]


def list_applications(device: Any, identifiers: Optional[list[str]]) -> list[Message]:
    listed = device.enumerate_applications(**({"identifiers": identifiers} if identifiers else {}))
    return [{"identifier": app.identifier, "name": app.name, "pid": app.pid or None} for app in listed]


def name_of(device: Any, pid: int) -> Optional[str]:
    return next((process.name for process in device.enumerate_processes(pids=[pid]) if process.pid == pid), None)
