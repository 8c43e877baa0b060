"""Make the public records, with their boxes on the page, from the values of the stages."""

from pdflayout.geometry.formula_tree import ParsedFormula
from pdflayout.geometry.model import Sheet, WordBox, leaves
from pdflayout.geometry.selection import glyph_boxes
from pdflayout.records import Block, Char, Formula, Table, Word
from pdflayout.structure.analysis import Analysis
from pdflayout.structure.table_joins import whole_tables
from pdflayout.text.spelling import respell


def chars_of(page: Analysis) -> list[Char]:
    """A record for each glyph, in draw order."""
    glyphs = page.content.glyphs
    codes = glyphs.code.tolist()
    texts = {code: respell(chr(code), page.spelling) for code in set(codes)}
    names = [glyphs.fonts[font].name for font in glyphs.font.tolist()]
    x0, top, x1, bottom = glyph_boxes(glyphs).T.tolist()
    columns = [texts[code] for code in codes], x0, x1, top, bottom, names, glyphs.size.tolist()
    return list(map(Char._make, zip(*columns, strict=True)))


def words_of(page: Analysis) -> list[Word]:
    """A record for each word: region after region, row after row, from left to right."""
    return [
        _word(word, sheet)
        for sheet in page.layout.sheets
        for region in leaves(sheet.regions)
        for row in region.rows
        for phrase in row.phrases
        for word in phrase.words
    ]


def tables_of(page: Analysis) -> list[Table]:
    """A record for each table, in the order of the regions."""
    return whole_tables(page.tables.tables)


def formulas_of(page: Analysis) -> list[Formula]:
    """A record for each formula, from the top down."""
    return [_formula(formula, sheet) for sheet in page.layout.sheets for formula in sheet.formulas]


def _formula(formula: ParsedFormula, sheet: Sheet) -> Formula:
    from pdflayout.render.latex import latex_of

    x0, top, x1, bottom = sheet.to_page(formula.box)
    return Formula(latex_of(formula), formula.text, formula.is_display, formula.number, x0, x1, top, bottom)


def _word(word: WordBox, sheet: Sheet) -> Word:
    x0, top, x1, bottom = sheet.to_page(word.box)
    return Word(word.text, x0, x1, top, bottom, word.font.name, word.size)


def blocks_of(page: Analysis) -> list[Block]:
    """A record for each block, with its text as the flow mode has it."""
    from pdflayout.render.passages import block_lines

    joiner = page.joiner("auto")
    records = []
    for block in page.blocks:
        x0, top, x1, bottom = block.box
        text = block.text(joiner) if block.form == "wrapped" else "\n".join(block_lines(block, joiner))
        records.append(Block(block.role, text, block.level, x0, x1, top, bottom))
    return records
