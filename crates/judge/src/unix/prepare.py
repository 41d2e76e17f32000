"""Checks a source's syntax, and names the interpreter behind any slow shim.

With `alone`, it also refuses a source that needs a module from its own folder, `home`.
"""

from __future__ import annotations

import ast
import importlib.machinery
import importlib.util
import sys
from pathlib import Path

sys.tracebacklimit = 0
mode, file_name = sys.argv[1:]
text = Path(file_name).read_bytes()
compile(text, file_name, "exec")
modules: list[str] = []
for node in ast.walk(ast.parse(text)):
    if isinstance(node, ast.Import):
        modules += [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom) and node.module:
        modules.append(node.module)
for name in {module.split(".")[0] for module in modules} - set(sys.modules):
    is_beside = importlib.machinery.PathFinder.find_spec(name, ["home"])
    if mode == "alone" and is_beside and not importlib.util.find_spec(name):
        sys.exit(f"{name} is a module of its own")
print(sys.executable)
