"""Runs a solution inside Pyodide as `python3 main.py` would. `python.ts` calls the functions."""

import ast
import atexit
import builtins
import contextlib
import importlib
import linecache
import os
import sys
import threading
import time
import traceback
import types
from collections.abc import Callable
from pathlib import Path

NAME = "main.py"
OUTCOME = Path("/outcome")

code: types.CodeType


def prepare() -> None:
    """Compiles the source, and leaves "ready", "syntax" or "missing" and the details in OUTCOME."""
    global code
    source = Path("/source").read_text()
    linecache.cache[NAME] = (len(source), None, source.splitlines(keepends=True), NAME)
    try:
        code = compile(source, NAME, "exec")
    except (SyntaxError, ValueError) as error:
        OUTCOME.write_text("syntax " + "".join(traceback.format_exception_only(error)))
        return
    imitate_a_process()
    # Imported once, here: each run would otherwise compile them again.
    for module in [*imported_by(source), "_colorize"]:
        try:
            importlib.import_module(module)
        except ImportError:
            OUTCOME.write_text(f"missing {module}")
            return
    OUTCOME.write_text("ready ")


def imported_by(source: str) -> list[str]:
    """The modules of the standard library that the source imports."""
    names: list[str] = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.append(node.module)
    return [name for name in names if name.partition(".")[0] in sys.stdlib_module_names]


def imitate_a_process() -> None:
    """Solutions start a thread or raise a limit to get a deeper stack. A browser has neither."""

    def sleep(seconds: float) -> None:
        # A loop, so that the deadline can end it.
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            pass

    resource = types.ModuleType("resource")
    stand_ins: list[tuple[object, str, Callable[..., object] | int]] = [
        (threading.Thread, "start", lambda thread: thread.run()),
        (threading.Thread, "join", lambda *_, **__: None),
        (threading, "stack_size", lambda *_: 0),
        (time, "sleep", sleep),
        (os, "_exit", sys.exit),
        (resource, "setrlimit", lambda *_: None),
        (resource, "getrlimit", lambda _: (-1, -1)),
        (resource, "RLIMIT_STACK", 3),
        (resource, "RLIM_INFINITY", -1),
    ]
    for owner, name, stand_in in stand_ins:
        setattr(owner, name, stand_in)
    sys.modules["resource"] = resource


def run() -> None:
    """Runs the program, and leaves its exit status in OUTCOME."""
    main = types.ModuleType("__main__")
    main.__dict__.update(__file__=NAME, __builtins__=builtins)
    sys.modules["__main__"] = main
    sys.argv = [NAME]
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    sys.stdout = open(1, "w", buffering=8192, closefd=False)  # noqa: SIM115
    sys.setrecursionlimit(1000)
    status = 0
    try:
        exec(code, main.__dict__)
    except SystemExit as leaving:
        if isinstance(leaving.code, int | None):
            status = (leaving.code or 0) % 256
        else:
            print(leaving.code, file=sys.stderr)
            status = 1
    except Exception as error:
        own_frames = error.__traceback__.tb_next if error.__traceback__ else None
        traceback.print_exception(type(error), error, own_frames)
        status = 1
    atexit._run_exitfuncs()
    with contextlib.suppress(OSError, ValueError):
        sys.stdout.flush()
    # Closes the files that it has left open, which may hold output.
    main.__dict__.clear()
    OUTCOME.write_text(str(status))


def pace() -> None:
    """Work like a solution's, which takes CPython about 25 ms on a judge."""
    seen = [[0] * 500 for _ in range(500)]
    queue = [(0, 0)]
    for row, col in queue:
        for down, right in (1, 0), (0, 1):
            if row + down < 250 and col + right < 250 and not seen[row + down][col + right]:
                seen[row + down][col + right] = 1
                queue.append((row + down, col + right))
