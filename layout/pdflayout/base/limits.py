"""How much a file can make us do. Each limit is far above what real documents need."""

from typing import NamedTuple

from pdflayout.errors import LimitError

_MEGABYTE = 1 << 20


class Limit(NamedTuple):
    """The most of something that is accepted, and the words for having more."""

    most: int
    excess: str

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise LimitError(f"{self.excess.format(f'{self.most:,}')}, which is the limit")


STREAM_BYTES = Limit(128 * _MEGABYTE, "a stream inflates to more than {} bytes")
# A form counts each time that it is drawn.
PAGE_BYTES = Limit(256 * _MEGABYTE, "the content inflates to more than {} bytes")
# Everything inflated to open the file or to decode one page, fonts included. The file's own size is
# added to this, 100 times over.
INFLATED_BYTES = Limit(256 * _MEGABYTE, "the streams in use inflate to more than {} bytes")
# Real files have a few such pages at most, and are large themselves. The file's size is added as above.
HEAVY_PAGE_BYTES = Limit(384 * _MEGABYTE, "the file's largest pages together inflate to more than {} bytes")
# Objects, character maps and shown strings take many times their own size once they are parsed.
OBJECT_BYTES = Limit(16 * _MEGABYTE, "an object or a character map is larger than {} bytes")
TEXT_BYTES = Limit(16 * _MEGABYTE, "the operands that show text take more than {} bytes")
FILTERS = Limit(16, "a stream has more than {} filters")
NESTING = Limit(200, "arrays and dictionaries are nested more than {} deep")
FORM_NESTING = Limit(64, "forms are nested more than {} deep")
OPERATORS = Limit(3_000_000, "the content has more than {} operators")
GLYPHS = Limit(1_000_000, "there are more than {} glyphs")
OBJECTS = Limit(8_388_608, "the file has more than {} objects")  # PDF's own limit
PAGES = Limit(1_000_000, "the file has more than {} pages")

# These bound the work on a map, a poster or a hostile file. Past them a search stops, with no error.
MAX_TRIED = 40  # candidates that each cost a pass over the page: gutters, panels, drop caps, watermarks
MAX_LISTED = 400  # cheaper ones: grids, pictures, dividers, sizes of type
MAX_PAIRS = 1 << 21  # of things that are all compared with each other
MAX_FORMULA_DEPTH = 24  # of fractions, roots, brackets and scripts inside each other
MAX_ANCESTORS = 64  # of a page or a field, or references in a row; a longer chain is a loop
