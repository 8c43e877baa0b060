"""Make the public records, with their boxes on the page, from glyphs and regions."""

import numpy as np

from pdflayout.base.content import Floats, Glyphs
from pdflayout.geometry import model
from pdflayout.geometry.model import PageLayout, Sheet, Spelling, leaves
from pdflayout.records import Char, Table, Word
from pdflayout.text.spelling import respell


def glyph_boxes(glyphs: Glyphs) -> Floats:
    """A row of x0, top, x1, bottom for each glyph: the upright box around its advance and its em."""
    descent = np.array([font.descent for font in glyphs.fonts])[glyphs.font]
    turn = np.radians(glyphs.angle)
    cos, sin = np.cos(turn), np.sin(turn)
    along, down = glyphs.advance / 2, (descent - 0.5) * glyphs.size
    x, y = glyphs.x + along * cos - down * sin, glyphs.y + along * sin + down * cos
    half_width = along * np.abs(cos) + glyphs.size / 2 * np.abs(sin)
    half_height = along * np.abs(sin) + glyphs.size / 2 * np.abs(cos)
    return np.column_stack((x - half_width, y - half_height, x + half_width, y + half_height))


def chars_of(glyphs: Glyphs, spelling: Spelling) -> list[Char]:
    """A record for each glyph, in draw order."""
    codes = glyphs.code.tolist()
    texts = {code: respell(chr(code), spelling) for code in set(codes)}
    names = [glyphs.fonts[font].name for font in glyphs.font.tolist()]
    x0, top, x1, bottom = glyph_boxes(glyphs).T.tolist()
    columns = [texts[code] for code in codes], x0, x1, top, bottom, names, glyphs.size.tolist()
    return list(map(Char._make, zip(*columns, strict=True)))


def words_of(layout: PageLayout) -> list[Word]:
    """A record for each word: region after region, row after row, from left to right."""
    return [
        _word(word, sheet)
        for sheet in layout.sheets
        for region in leaves(sheet.regions)
        for row in region.rows
        for phrase in row.phrases
        for word in phrase.words
    ]


def tables_of(layout: PageLayout) -> list[Table]:
    """A record for each table, in the order of the regions."""
    return [
        _table(region, sheet)
        for sheet in layout.sheets
        for region in leaves(sheet.regions)
        if isinstance(region, model.TableRegion)
    ]


def _word(word: model.WordBox, sheet: Sheet) -> Word:
    x0, top, x1, bottom = sheet.to_page(word.box)
    return Word(word.text, x0, x1, top, bottom, word.font.name, word.size)


def _table(table: model.TableRegion, sheet: Sheet) -> Table:
    x0, top, x1, bottom = sheet.to_page(table.box)
    return Table(table.grid(), x0, x1, top, bottom)
