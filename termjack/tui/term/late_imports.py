"""Putting off a library's imports of modules that it only needs for features that we never use."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType


class _Late(ModuleType):
    """Stands in for a module, and imports the real one if anything is asked of it."""

    def __getattr__(self, name: str) -> object:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


@contextmanager
def put_off(*names: str) -> Iterator[None]:
    """For imports made in this block. Name a package before any module in it."""
    stand_ins = {name: _Late(name) for name in names if name not in sys.modules}
    for name, module in stand_ins.items():
        package, _, own_name = name.rpartition(".")
        if package in stand_ins:
            vars(stand_ins[package]).update({own_name: module, "__path__": []})
    sys.modules.update(stand_ins)
    try:
        yield
    finally:
        for name, module in stand_ins.items():
            if sys.modules.get(name) is module:
                del sys.modules[name]
