"""What kind of thing the text in and around a table is."""

from pdflayout.geometry.model import Row
from pdflayout.text.captions import caption_kind, starts_source_note


def is_label(row: Row) -> bool:
    """Whether the row starts a caption or a note."""
    text = row.phrases[0].text
    return len(row.phrases) <= 2 and (caption_kind(text) in ("table", "figure") or starts_source_note(text))
