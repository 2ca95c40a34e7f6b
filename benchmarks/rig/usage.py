"""What the bot's process uses, and what its workers do."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import psutil


class Usage(NamedTuple):
    bot: float
    workers: float


def resident(process: psutil.Process) -> Usage:
    """Bytes."""
    workers = _over_workers(process, lambda worker: worker.memory_info().rss)
    return Usage(process.memory_info().rss, workers)


def cpu_seconds(process: psutil.Process) -> Usage:
    """Since the start, with the workers that have ended."""
    times = process.cpu_times()
    living = _over_workers(process, lambda worker: sum(worker.cpu_times()[:4]))
    return Usage(times.user + times.system, times.children_user + times.children_system + living)


def stolen_seconds() -> float:
    """CPU time that a virtual machine's host has given to others instead. Only Linux tells."""
    return float(getattr(psutil.cpu_times(), "steal", 0))


def _over_workers(process: psutil.Process, read: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    for worker in process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += read(worker)
    return total
