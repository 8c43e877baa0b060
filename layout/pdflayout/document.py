"""The name under which pickles and programs of the first release find `api.document`."""

from pdflayout.api.document import Document, extract_text, open

__all__ = ["Document", "extract_text", "open"]
