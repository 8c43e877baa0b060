"""Name trees and number trees, in which a file keeps its larger maps."""

from collections.abc import Iterator
from typing import Any

from pdflayout.pdf.objects import Ref, as_dict, as_list, resolve


def tree_entries(root: object, kind: str) -> Iterator[tuple[Any, Any]]:
    """The keys and values, in the file's order. `kind` is "Names" or "Nums"."""
    waiting: list[Any] = [root]
    seen: set[int] = set()
    while waiting:
        item = waiting.pop()
        node = as_dict(item)
        numbers = {part.number for part in (item, node.get("Kids"), node.get(kind)) if type(part) is Ref}
        if seen.isdisjoint(numbers):
            seen |= numbers
            entries = as_list(node.get(kind))
            yield from zip(map(resolve, entries[::2]), entries[1::2], strict=False)
            waiting += reversed(as_list(node.get("Kids")))
