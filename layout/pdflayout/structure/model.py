"""What a page is made of, as a reader would name its parts."""

from typing import Literal, NamedTuple

from pdflayout.base.content import Box
from pdflayout.geometry.model import Row, TableRegion
from pdflayout.records import Role
from pdflayout.structure.continuations import Summary
from pdflayout.structure.lists import Indent
from pdflayout.structure.paragraphs import Paragraph
from pdflayout.structure.text_lines import TextLine
from pdflayout.text.joining import Joiner

# How much of the layout of a block's lines has to be kept.
Form = Literal[
    "wrapped",  # none: the lines are one text that a typesetter broke
    "separate",  # the line breaks, as in a centred title
    "placed",  # the line breaks and the horizontal positions, as in a form, a formula or a table
    "listing",  # the line breaks, the positions and the empty lines, as in code
]


class PlacedBlock(NamedTuple):
    """A block with the rows that it is made of. Users get the plainer `records.Block`."""

    role: Role
    form: Form
    box: Box  # on the page; around all parts of a paragraph that goes on in the next column
    rows: tuple[Row, ...]  # in the coordinates of their sheet; none in a figure without labels
    lines: tuple[str, ...]  # the text of each row, in reading order
    table: TableRegion | None = None
    level: int | None = None  # of a heading or an item, from 1
    parts: tuple[Paragraph, ...] = ()  # of wrapped text, one for each column that it stands in
    runs_in: bool = False  # a heading that its paragraph follows on the same line
    summaries: tuple[Summary, ...] = ()  # of its parts, by which it is joined over pages
    indent: Indent | None = None  # where it starts, which decides how lists nest
    is_aside: bool = False  # line numbers, a stamp or hidden text, which stay when running heads go
    is_hidden: bool = False
    description: str = ""  # of a figure, from the file's tags

    def text(self, joiner: Joiner) -> str:
        """The block's lines joined into one string."""
        lines = [line for part in self.parts for line in part.lines]
        texts, spaced = list(self.lines), [line.words[-1].spaced for line in lines]
        # A missing space at a line's end says something only in a file that draws those.
        for at in range(len(lines) - 1, 0, -1) if any(spaced) else ():
            if _breaks_option(lines[at - 1], lines[at]):
                texts[at - 1] += texts.pop(at)
                del spaced[at - 1]
        return joiner.paragraph(texts, spaced)


def _breaks_option(above: TextLine, line: TextLine) -> bool:
    """Whether a line of prose breaks an option such as "--help" after its hyphens, as browsers do."""
    last, first = above.words[-1], line.words[0]
    is_code = last.pitch > 0 and last.font == first.font and not above.is_fixed_pitch
    return is_code and last.text.lstrip("(") in ("-", "--") and not last.spaced
