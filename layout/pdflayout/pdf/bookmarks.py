"""The titles in a document's outline, which viewers show as bookmarks."""

from pdflayout.pdf.objects import Dictionary, Ref, as_dict
from pdflayout.pdf.text_strings import as_text
from pdflayout.text.cleaning import clean

MAX_BOOKMARKS = 10_000  # that are read; a thick manual has a few thousand


def read_bookmarks(catalog: Dictionary) -> list[tuple[str, int]]:
    """Each title with its depth, from 1, in the order shown."""
    found: list[tuple[str, int]] = []
    seen: set[int] = set()
    pending = [(as_dict(catalog.get("Outlines")).get("First"), 1)]
    while pending and len(found) < MAX_BOOKMARKS:
        item, depth = pending.pop()
        if type(item) is Ref and item.number not in seen:
            seen.add(item.number)
            entries = as_dict(item)
            found.append((clean(as_text(entries.get("Title"))), depth))
            pending += [(entries.get("Next"), depth), (entries.get("First"), depth + 1)]
    return found
