"""The raw mode: characters in the order in which the file draws them."""

from pdflayout.options import Options
from pdflayout.render.plain import join_pages
from pdflayout.structure.analysis import Analysis

__all__ = ["join_pages", "write_page"]


def write_page(page: Analysis, options: Options) -> str:
    text = page.drawn_text
    if options.remove_hyphens in (None, "none") or page.is_as_drawn:
        return text
    return "".join(line + "\n" for line in page.joiner(options.remove_hyphens).lines(text.splitlines()))
