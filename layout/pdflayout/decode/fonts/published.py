"""Adobe's glyph list and metrics, as pdfminer.six ships them.

Its package looks up its own version when it is imported, which takes longer than converting a page. These
modules are plain tables, and load without it.
"""

from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from typing import Any


@cache
def published(module: str, table: str) -> Any:
    package = find_spec("pdfminer")
    spec = package and PathFinder.find_spec(module, package.submodule_search_locations)
    if not spec or not spec.loader:
        raise ModuleNotFoundError(f"No module named 'pdfminer.{module}'")
    loaded = module_from_spec(spec)
    spec.loader.exec_module(loaded)
    return getattr(loaded, table)
