"""Set a page's blocks as lines of text, for the outputs that are read from end to end."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from textwrap import dedent

from pdflayout.geometry.formula_tree import ParsedFormula
from pdflayout.geometry.model import Lines, Row, display_of, enclose
from pdflayout.options import Options
from pdflayout.render import spans
from pdflayout.render.grid import GridScale, place_rows
from pdflayout.structure.analysis import Analysis
from pdflayout.structure.links import links_of
from pdflayout.structure.model import PlacedBlock
from pdflayout.structure.page_breaks import PagePassages
from pdflayout.structure.passages import Passage, Span, emphasis_of, passage_of, words_in
from pdflayout.structure.tables import PageTables
from pdflayout.text.joining import Joiner

# A step between baselines this many times the smallest is an empty line in a listing.
EMPTY_LINE = 1.6
# The labels of a figure are fenced if they have this many rows, and some stand side by side.
FENCED_LABELS = 4


def passages_of(page: Analysis, options: Options) -> PagePassages:
    joiner = page.joiner(options.remove_hyphens or ("none" if options.keep_lines else "auto"))
    if options.mode == "markdown":
        passages = list(_markdown_passages(page, joiner, options))
        spans.add_notes(passages)
        for passage in (passage for passage in passages if passage.spans):
            text, kept = "\n".join(passage.lines), list(_spans_after_marker(passage))
            text, passage.emphasis, passage.spans = spans.hold(text, passage.emphasis, kept)
            passage.lines = text.split("\n")
        label = page.file.label(page.number) if options.page_markers else ""
        return PagePassages(passages, page.tables, page.body.is_slide, label)
    passages = [_plain_passage(block, page.number, joiner, options) for block in page.blocks if block.lines]
    return PagePassages(passages, PageTables(page.number, []), page.body.is_slide)


def _spans_after_marker(passage: Passage) -> Iterator[Span]:
    """The spans after an item's marker or a note's mark. A link or code that covers that too is shortened."""
    start = len(passage.note.text if passage.note else passage.marker)
    for span in passage.spans:
        if span.start >= start:
            yield span
        elif span.stop > start and span.kind in ("link", "code"):
            yield span._replace(start=start, text=span.text[start - span.start :])


def _plain_passage(block: PlacedBlock, page: int, joiner: Joiner, options: Options) -> Passage:
    if block.form != "wrapped" or options.keep_lines:
        return passage_of(block, page, block_lines(block, joiner))
    passage = passage_of(block, page, [block.text(joiner)])
    passage.joiner = joiner.for_end_of(block.lines[-1]) if options.runs_over_pages else None
    return passage


def _markdown_passages(page: Analysis, joiner: Joiner, options: Options) -> Iterator[Passage]:
    """A page's passages with their emphasis, their spans and the cells of tables."""
    parts = {part.box: part for part in page.tables.tables}
    formulas = [each for sheet in page.layout.sheets for each in sheet.formulas if not each.is_display]
    links = links_of(page) if options.links else []
    linked = spans.linked_parts(links)
    for block in page.blocks:
        if block.description or (options.page_markers and block.role == "figure" and not block.lines):
            lines = [f"[Figure: {block.description}]"] if block.description else []
            yield Passage("figure", "separate", lines, page.number, block.box)
        if not block.lines:
            continue
        passage = passage_of(block, page.number, [])
        if block.table:
            passage.table = parts[block.box]
            spans.add_cell_links(passage, passage.table.cells, links)
        elif display := _display(block):
            _set_display(passage, display, block, options.math == "latex")
        elif _is_fenced(block):
            passage.lines = block_lines(block, joiner)
        else:
            if block.form == "wrapped":
                passage = _plain_passage(block, page.number, joiner, options)
            else:
                passage.form, passage.lines = "separate", list(map(joiner.padded, block.lines))
            _mark_up(passage, block, formulas, linked, options.math == "latex")
        yield passage


def _mark_up(
    passage: Passage,
    block: PlacedBlock,
    formulas: Sequence[ParsedFormula],
    linked: spans.LinkedParts,
    writes_latex: bool,
) -> None:
    text = "\n".join(passage.lines)
    words = [word for part in block.parts for line in part.lines for word in line.words]
    styled = [at for at, w in enumerate(words) if w.font.bold or w.font.italic or w.is_struck or w.pitch]
    has_code = block.form == "wrapped" and any(words[at].pitch for at in styled)
    # Emphasis needs the places of the words only up to the last one that has any.
    count = len(words) if linked or has_code else max(styled, default=-1) + 1
    placed = list(words_in(text, words[:count]))
    passage.emphasis = emphasis_of(text, [placed[at] for at in styled]) if styled else b""
    if formulas:
        from pdflayout.render.formula_markup import add_inline

        add_inline(passage, block.rows, formulas, writes_latex)
    passage.spans += spans.link_spans(text, passage.emphasis, placed, linked) if linked else []
    passage.spans += spans.code_spans(text, placed) if has_code else []


def _display(block: PlacedBlock) -> ParsedFormula | None:
    return display_of(block.rows[0]) if block.role == "formula" else None


def _set_display(passage: Passage, formula: ParsedFormula, block: PlacedBlock, writes_latex: bool) -> None:
    """Put a displayed formula in a passage: as LaTeX or a line of text, or else as a drawing to fence."""
    from pdflayout.render.latex import latex_of, tag_of

    if formula.is_sure and not writes_latex:
        passage.form, passage.lines = "separate", list(block.lines)
    elif latex := latex_of(formula):
        passage.form, passage.lines = "separate", [formula.text]
        passage.spans = [Span("formula", 0, formula.text, f"$${latex}{tag_of(formula)}$$")]
    else:
        passage.form, passage.lines = "placed", _drawn(formula)


def _drawn(formula: ParsedFormula) -> list[str]:
    from pdflayout.render.formula_drawing import display_lines

    return display_lines(formula, GridScale(formula.box[0], pitch=1, width=0))


def _is_fenced(block: PlacedBlock) -> bool:
    """Whether a block goes in a code fence: code, or a figure with many labels, some of them side by side."""
    if block.role == "figure":
        is_long = block.form == "placed" and len(block.rows) >= FENCED_LABELS
        return is_long and any(row.phrases[1:] for row in block.rows)
    return block.role == "code"


def block_lines(block: PlacedBlock, joiner: Joiner) -> list[str]:
    """A block's printed lines, padded if their places matter."""
    if (formula := _display(block)) and not formula.is_sure:
        return _drawn(formula)
    if block.form == "wrapped":
        return joiner.lines(block.lines)
    lines = block.lines if block.form == "separate" or not block.rows else _padded(block)
    spaced = _with_empty_lines(lines, block.rows) if block.form == "listing" else lines
    return list(map(joiner.padded, spaced))


def _padded(block: PlacedBlock) -> list[str]:
    region = block.table or Lines(block.rows, enclose(row.box for row in block.rows))
    padded = dedent("\n".join(placed.text.rstrip() for placed in place_rows(region))).split("\n")
    return [*padded, *block.lines[len(block.rows) :]]  # a figure's sideways labels have no rows


def _with_empty_lines(lines: Sequence[str], rows: Sequence[Row]) -> Iterator[str]:
    steps = [below.baseline - above.baseline for above, below in pairwise(rows)]
    leading = max(min(steps, default=0), rows[0].size)
    for line, step in zip(lines, [0, *steps], strict=True):
        if step > EMPTY_LINE * leading:
            yield ""
        yield line
