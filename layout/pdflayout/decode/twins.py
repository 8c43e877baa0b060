"""Take a function of the scanner from its compiled twin, where the build has one."""

from importlib import import_module
from typing import TypeVar

from pdflayout.base.build import is_compiled

_Function = TypeVar("_Function")


def twin_of(function: _Function, name: str) -> _Function:
    twin: _Function = getattr(import_module("pdflayout.decode.scanner"), name) if is_compiled() else function
    return twin
