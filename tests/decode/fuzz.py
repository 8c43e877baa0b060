"""Fuzz the lexer or the CMap parser with atheris. It is not part of the test suite.

    pip install atheris
    python tests/decode/fuzz.py lexer -max_total_time=600
    python tests/decode/fuzz.py cmap -max_total_time=600

Further arguments go to libFuzzer. Any error but pdflayout's own, or an input that takes 5 s, is a failure.
"""

import contextlib
import sys
import tempfile
from pathlib import Path

import atheris
import numpy as np

with atheris.instrument_imports(include=["pdflayout"]):
    from pdflayout.decode.fonts.cmap import parse_cmap
    from pdflayout.decode.interpreter import Interpreter
    from pdflayout.decode.paths import find_shapes
    from pdflayout.decode.placement import place_glyphs
    from pdflayout.decode.resources import Resources, Shared
    from pdflayout.errors import Error
    from pdflayout.pdf import syntax
    from pdflayout.pdf.objects import IDENTITY

RESOURCES = syntax.parse(
    b"""<< /Font << /A << /Subtype /Type1 /BaseFont /Helvetica >>
    /B << /Subtype /Type0 /Encoding /Identity-V /DescendantFonts [<< /W [1 [500 -600]] >>] >>
    /C << /Subtype /Type0 /Encoding /90ms-RKSJ-H /DescendantFonts [<< /DW 900 >>] >> >> >>"""
).value
SEEDS = {
    "lexer": [
        rb"<< /A [1 2.5 -3] /B#20 (a(b)\051\n) /C <4a4> /D 1 0 R /E [true null <<>>] >> stream",
        rb"q 1 0 0 1 9 9 cm BT /A 9 Tf 2 Tc 1 Tw 90 Tz 5 9 TD [(a\)) -20 <62>] TJ (c) ' 1 2 (d) "
        rb'" /B 8 Tf <00010002> Tj /C 8 Tf 0 1 -1 0 50 50 Tm (\202\240a) Tj ET Q % note',
        b"0 0 9 9 re W n 1 g 1 1 m 9 1 l 1 2 3 4 5 6 c h B* 0 0 50 1 re f /Span <</ActualText (ab)>> BDC "
        b"/A 9 Tf (xyz) Tj EMC BI /W 1 /H 1 /BPC 8 /CS /G ID \0 EI BX foo EX /X Do /G gs",
    ],
    "cmap": [
        b"/Identity-H usecmap /WMode 1 def 1 begincodespacerange <00> <80> <8140> <ffff> endcodespacerange\n"
        b"2 beginbfchar <01> <0041> <0002> <d835dc00> <03> /f_i (a) (b) endbfchar % note\n"
        b"2 beginbfrange <10> <20> <0061> <30> <31> [<0041> <00660069>] <40> <41> 66 endbfrange\n"
        b"1 begincidrange <00> <ff> 1 endcidrange 1 begincidchar <20> 7 endcidchar endcmap"
    ],
}


def lexer(data):
    with contextlib.suppress(Error), np.errstate(all="ignore"):
        assert 0 <= syntax.parse(data).end <= len(data)
        syntax.parse_all(data)
        interpreter = Interpreter(IDENTITY)
        interpreter.run(data, Resources(RESOURCES, Shared({}, None, is_cut_short=False)))
        shapes = find_shapes(interpreter.paths, interpreter.images, interpreter.shadings, 600, 800)
        glyphs = place_glyphs(interpreter.shows, shapes, None, 600, 800, measures=True).glyphs
        assert (glyphs.code >= 32).all() and (glyphs.size > 0).all() and (glyphs.advance >= 0).all()
        assert np.isfinite([glyphs.x, glyphs.y, glyphs.advance, glyphs.size, glyphs.angle]).all()
        assert all(np.isfinite(boxes).all() for boxes in shapes[:5])


def cmap(data):
    with contextlib.suppress(Error):
        parsed = parse_cmap(data)
        for code in (0, 1, 2, 3, 0x15, 0x20, 0x31, 0x41, 0x61, 0xFF, 0x8140, 0xFFFF, 0xFFFFFFFF):
            parsed.text(code)
            parsed.cid(code)


if __name__ == "__main__":
    target = sys.argv[1]
    with tempfile.TemporaryDirectory() as corpus:
        for index, seed in enumerate(SEEDS[target]):
            Path(corpus, str(index)).write_bytes(seed)
        atheris.Setup(
            [sys.argv[0], corpus, "-timeout=5", *sys.argv[2:]], {"lexer": lexer, "cmap": cmap}[target]
        )
        atheris.Fuzz()
