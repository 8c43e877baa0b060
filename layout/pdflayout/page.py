"""The name under which pickles and programs of the first release find `api.page`."""

from pdflayout.api.page import Page

__all__ = ["Page"]
