"""Import openpyxl without numpy, which it would load only to recognise its numbers: 10 MB."""

import sys
from contextvars import ContextVar
from importlib import import_module
from types import ModuleType

_importing: ContextVar[bool] = ContextVar("importing openpyxl", default=False)


class _NumpyHider:
    """Hides it from that import alone, since another thread may be drawing with it."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "numpy" and _importing.get():
            raise ModuleNotFoundError("numpy is hidden from openpyxl", name=name)


sys.meta_path.insert(0, _NumpyHider())


def import_openpyxl() -> ModuleType:
    before = _importing.set(True)
    try:
        return import_module("openpyxl")
    finally:
        _importing.reset(before)
