"""From a page's glyphs to its regions. Nothing here knows PDF.

lines/     glyphs -> words -> phrases -> rows
columns/   which gaps are gutters between columns of text
tables/    which rows are a table, and its cells
"""

from pdflayout.base.content import PageContent
from pdflayout.geometry.model import PageLayout
from pdflayout.options import Dividers
from pdflayout.text.spelling import Spelling

_USUAL_SPELLING = Spelling()


def find_layout(
    content: PageContent,
    spelling: Spelling = _USUAL_SPELLING,
    *,
    column_gap: float | None = None,
    columns: Dividers | None = None,
) -> PageLayout:
    """The page's structure. `column_gap` is the narrowest gutter between columns of text, in ems.

    With `columns`, the text of the main direction is one table, which is divided at those places.
    """
    from pdflayout.geometry.sheets import find_sheets  # the raw mode never loads the stages

    return PageLayout(tuple(find_sheets(content, spelling, column_gap, columns)))
