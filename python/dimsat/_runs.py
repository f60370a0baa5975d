"""Calling the library: who frees what, statuses as exceptions, Ctrl-C and the progress line."""

import ctypes
import itertools
import os
import sys
import threading
import warnings
import weakref
from collections.abc import Callable
from concurrent import futures
from ctypes import byref, c_size_t, c_void_p
from typing import Any, Literal

from . import _library as c
from ._library import libc, library

# Starting a thread takes longer than a small search, so a search first gets this long without one.
# Nobody notices that Ctrl-C waits for it.
GLANCE_SECONDS = 0.05
REDRAW_SECONDS = 0.25

FilePath = str | os.PathLike[str]


class Unfinished(RuntimeError):
    """Time or memory ran out before there was all that had been asked for. `result` has the bounds
    so far, or is None."""
    result: Any = None


class Interrupted(KeyboardInterrupt):
    """Ctrl-C. `result` is what the call would have returned had its time run out, or None."""
    result: Any = None


class Owned:
    """A C object. Its parents outlive it, in whatever order the collector finds them."""

    def __init__(self, address: int | None, free: Callable[[Any], object], *parents: object):
        self._as_parameter_ = address
        weakref.finalize(self, release, free, address, parents).atexit = False


def release(free: Callable[[Any], object], address: int | None, _parents: object) -> None:
    free(address)


# The library speaks from any of its threads. What it says waits here, by the number of the run, for
# the thread that made the call.
notes: dict[int, list[str]] = {}
states: dict[int, str] = {}
run_numbers = itertools.count(1)


def keep_note(number: int, text: bytes) -> None:
    notes.setdefault(number, []).append(text.decode(errors="replace"))


def keep_state(number: int, seconds: float, state: bytes) -> None:
    states[number] = f"{seconds:.0f} s  {state.decode(errors='replace')}"


ON_NOTE, ON_PROGRESS = c.Note(keep_note), c.Progress(keep_state)


defaults = c.DimsatSettings()


def configure(*, threads: int | None = None, memory: int | None = None,
              engine: Literal["auto", "sat"] = "auto") -> None:
    """Sets the threads, the bytes of memory and the engine of each class or hunt from now on. None
    is what the machine has."""
    global defaults
    if engine not in c.ENGINES:
        raise ValueError(f"engine must be one of {c.ENGINES}, not {engine!r}")
    defaults = c.DimsatSettings(threads=c.c_count(threads or 0, "threads"),
                                memory=c.c_count(memory or 0, "memory", 63),
                                engine=c.ENGINES.index(engine))
    spare_runs.clear()


class ProgressLine:
    def __init__(self) -> None:
        self.is_seen = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self.width = 0

    def show(self, text: str) -> None:
        if self.is_seen and (text or self.width):
            print(f"\r{text:{self.width}}\r", end="", file=sys.stderr, flush=True)
            self.width = len(text)


class Run(Owned):
    """Hold `lock` while using the run, or an analysis that was made with it."""

    def __init__(self) -> None:
        self.number = next(run_numbers)
        self.lock = threading.RLock()
        settings = c.DimsatSettings(threads=defaults.threads, memory=defaults.memory,
                                    engine=defaults.engine, note=ON_NOTE, progress=ON_PROGRESS,
                                    user=self.number)
        self.defaults = defaults
        address = library.dimsat_run_new(byref(settings))
        if not address:
            raise MemoryError
        super().__init__(address, library.dimsat_run_free)

    def message(self) -> str:
        return str(library.dimsat_message(self).decode(errors="replace"))

    def check(self, status: int, result: object = None) -> None:
        """Raises what the status stands for."""
        if status == c.OK:
            return
        if status < c.TIMEOUT:
            faults = {c.IO: OSError, c.BUG: RuntimeError}
            raise faults.get(status, ValueError)(self.message())
        stop: Interrupted | Unfinished = Unfinished(self.message())
        if status == c.INTERRUPTED:
            stop = Interrupted(self.message())
        stop.result = result
        raise stop

    def accept(self, status: int, result: object) -> None:
        """The same, where bounds are an answer."""
        if status < c.TIMEOUT or status == c.INTERRUPTED:
            self.check(status, result)

    def limit(self, time: float | None) -> None:
        if time is not None and not time > 0:
            raise ValueError(f"time must be above 0, not {time}")
        self.check(library.dimsat_run_limit_time(self, time or 0))

    def wait(self, time: float | None, call: Callable[..., int], *arguments: object) -> int:
        """Calls in another thread, since Python acts on Ctrl-C only between its own steps."""
        self.limit(time)
        line = ProgressLine()
        interruption: BaseException | None = None
        with futures.ThreadPoolExecutor(1) as worker:
            future = worker.submit(call, *arguments)
            while not future.done():
                try:
                    futures.wait([future], REDRAW_SECONDS)
                    line.show(states.get(self.number, ""))
                except BaseException as raised:
                    library.dimsat_interrupt(self)
                    interruption = raised
        line.show("")
        states.pop(self.number, None)
        for note in notes.pop(self.number, []):
            warnings.warn(note, stacklevel=3)
        if not interruption:
            return future.result()
        library.dimsat_run_resume(self)
        if isinstance(interruption, KeyboardInterrupt):
            return c.INTERRUPTED
        raise interruption

    def search(self, time: float | None, call: Callable[..., int], *arguments: object) -> int:
        """As `wait`, for a call that goes on where it has stopped."""
        is_brief = time is not None and time <= GLANCE_SECONDS
        self.limit(time if is_brief else GLANCE_SECONDS)
        status = call(*arguments)
        if status != c.TIMEOUT or is_brief:
            return status
        return self.wait(time and time - GLANCE_SECONDS, call, *arguments)

    def text_of(self, write: Callable[[int], int]) -> str:
        """What `write` puts on a C stream."""
        buffer, size = c_void_p(), c_size_t()
        stream = libc.open_memstream(byref(buffer), byref(size))
        if not stream:
            raise MemoryError
        try:
            try:
                self.check(self.wait(None, write, stream))
            finally:
                failed = libc.ferror(stream) | libc.fclose(stream)
            if failed:
                raise MemoryError
            return ctypes.string_at(buffer, size.value).decode()
        finally:
            libc.free(buffer)

    def write_file(self, path: FilePath, write: Callable[[int], int]) -> int:
        """The file appears whole or not at all. Returns the status of `write`."""
        output = c_void_p()
        self.check(library.dimsat_output_open(self, c.c_path(path), byref(output)))
        status = c.INTERRUPTED
        try:
            status = write(library.dimsat_output_stream(output))
        finally:
            status = library.dimsat_output_close(output, status)
        return status


# A new run asks the system for its limits, which takes longer than a small class does. So the runs
# of classes that have gone are used again, unless they remember a file.
spare_runs: list[Run] = []
MOST_SPARE_RUNS = 16  # a loop holds only a few classes at a time


def borrow_run() -> Run:
    try:
        return spare_runs.pop()
    except IndexError:
        return Run()


def return_run(run: Run) -> None:
    if run.defaults is defaults and len(spare_runs) < MOST_SPARE_RUNS:
        spare_runs.append(run)
