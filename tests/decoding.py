"""Small PDFs and font programs for the decoder's tests, and short ways to read them back."""

import io
import zlib

from fontTools.fontBuilder import FontBuilder
from fontTools.misc.psCharStrings import T2CharString
from fontTools.pens.ttGlyphPen import TTGlyphPen

from minipdf import document, stream
from pdflayout.decode import Decoder

START = "BT /F 10 Tf 100 700 Td "


def page(content, **options):
    """The decoded page of a one-page file."""
    return Decoder(document([content], **options)).content(1)


def letters(content):
    """A page's characters in draw order."""
    return "".join(map(chr, content.glyphs.code.tolist()))


def pages_of(data, password=None):
    """The characters of each page of a file, with a leading ! where it is damaged."""
    pdf = Decoder(data, password)
    contents = [pdf.content(number) for number in range(1, pdf.page_count + 1)]
    return ["!" * content.damaged + letters(content) for content in contents]


def shown(operand, font, **objects):
    """The page that shows one string in a font, at size 10. Objects are given as o4=..., o5=..."""
    numbered = {int(name[1:]): body for name, body in objects.items()}
    return page(f"{START}{operand} Tj ET", fonts=f"/F << /Type /Font {font} >>", objects=numbered)


def composite(encoding="/Identity-H", descendant="", extra="", ordering="Identity", name="Made"):
    return (
        f"/Subtype /Type0 /BaseFont /{name} /Encoding {encoding} {extra} /DescendantFonts [<< "
        f"/CIDSystemInfo << /Registry (Adobe) /Ordering ({ordering}) >> {descendant} >>]"
    )


def cmap(body):
    return stream(f"/CIDInit /ProcSet findresource begin begincmap\n{body}\nendcmap".encode())


def deflated(data, entries=""):
    return stream(zlib.compress(data), f"/Filter /FlateDecode {entries}")


def form(content, entries=""):
    return stream(content.encode("latin-1"), f"/Subtype /Form /BBox [0 0 612 792] {entries}")


def truetype(names, characters, blank=(), keep_names=False):
    """A TrueType program whose glyphs from number 1 have `names`, with a cmap from code point to name."""
    builder = FontBuilder(1000, isTTF=True)
    order = [".notdef", *names]
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(characters)
    glyphs = {}
    for name in order:
        pen = TTGlyphPen(None)
        if name not in blank:
            pen.moveTo((0, 0))
            pen.lineTo((0, 500))
            pen.lineTo((400, 0))
            pen.closePath()
        glyphs[name] = pen.glyph()
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(order, (500, 0)))
    builder.setupHorizontalHeader()
    builder.setupPost(keepGlyphNames=keep_names)
    return builder.font


def saved(font):
    output = io.BytesIO()
    font.save(output)
    return stream(output.getvalue())


def cff(encoding):
    """A bare CFF program with a built-in encoding from code to glyph name."""
    builder = FontBuilder(1000, isTTF=False)
    order = [".notdef", *encoding.values()]
    builder.setupGlyphOrder(order)
    builder.setupCFF("Made", {}, {name: T2CharString(program=["endchar"]) for name in order}, {})
    table = builder.font["CFF "]
    table.cff.topDictIndex[0].Encoding = [encoding.get(code, ".notdef") for code in range(256)]
    return stream(table.compile(builder.font), "/Subtype /Type1C")
