"""Small pages for the tests of the text modes and the page API."""

import io
from pathlib import Path

import pdflayout
from minipdf import PAGE_HEIGHT, document, stream, text
from typeset import BODY_FONT, Column

GOLDENS = Path(__file__).resolve().parent.parent / "goldens"

# Sentences with no word in common at their ends, so that a test can tell where each one went.
TIDE = (
    "The tide came in over the flats an hour before dawn and lifted every boat in the creek off the mud, one"
    " after another, until the whole fleet was swinging at its moorings in the half light."
)
NETS = (
    "Nets were carried down from the lofts and spread along the quay, where the older hands went over them"
    " mesh by mesh and tied in new twine wherever the crabs had been at work during the week."
)
MARKET = (
    "Buyers from the inland towns arrived at noon with their carts and their ice, and by the middle of the"
    " afternoon nothing was left on the stones but scales, gulls and a few broken baskets."
)


def lines(x, y, printed, size=10, font="Serif", leading=12):
    """Operators that show one line under another."""
    return "".join(text(x, y + leading * index, line, size, font) for index, line in enumerate(printed))


def column(x, y, *paragraphs, width=220, indent=0, ends=True, **style):
    """Operators that set paragraphs. Unless it `ends`, the last is justified to its end, as if broken off."""
    setter = Column(x=x, width=width, y=y, **style)
    for index, paragraph in enumerate(paragraphs):
        is_sequel = paragraph[0].islower()
        setter.paragraph(paragraph, 0 if is_sequel else indent, ends=ends or index < len(paragraphs) - 1)
    return "".join(setter.operators)


def pdf(*pages):
    return document(pages, fonts=BODY_FONT)


def converted(source, **options):
    pdflayout.convert(source, output := io.BytesIO(), **options)
    return output.getvalue().decode()


def tables_of(page):
    return [table.rows for table in pdflayout.open(pdf(page)).pages[0].tables]


def flow(*pages, **options):
    """The lines of the first page in flow mode, without the empty ones."""
    first = pdflayout.extract_text(pdf(*pages), "flow", **options).split("\f")[0]
    return [line for line in first.split("\n") if line]


def script_pdf(placed, size=10, advance=1000):
    """A page of (x, y, text) in any script, drawn from left to right with glyphs of one width."""
    codes = {char: code for code, char in enumerate(sorted({*"".join(item[2] for item in placed)}), start=1)}
    pairs = "".join(f"<{code:02x}> <{char.encode('utf-16-be').hex()}>\n" for char, code in codes.items())
    cmap = f"1 begincodespacerange <00> <ff> endcodespacerange {len(codes)} beginbfchar\n{pairs}endbfchar"
    widths = " ".join(str(280 if char == " " else advance) for char in codes)
    font = f"/Any << /Subtype /Type1 /BaseFont /Any /FirstChar 1 /Widths [{widths}] /ToUnicode 4 0 R >>"
    shown = (
        f"BT /Any {size} Tf {x} {PAGE_HEIGHT - y} Td <{bytes(codes[char] for char in words).hex()}> Tj ET"
        for x, y, words in placed
    )
    return document(["\n".join(shown)], fonts=font, objects={4: stream(cmap.encode())})
