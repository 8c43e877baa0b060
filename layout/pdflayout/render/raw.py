"""The raw mode: characters in the order in which the file draws them."""

from pdflayout.geometry.lines.draw_order import text_as_drawn
from pdflayout.options import Options
from pdflayout.render.plain import join_pages
from pdflayout.structure.analysis import Analysis

__all__ = ["join_pages", "write_page"]


def write_page(page: Analysis, options: Options) -> str:
    text = text_as_drawn(page.content.glyphs, page.spelling)
    if options.remove_hyphens in (None, "none"):
        return text
    return "".join(line + "\n" for line in page.joiner(options.remove_hyphens).lines(text.splitlines()))
