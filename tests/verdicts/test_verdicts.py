"""Each verdict, and beside it the pages that must not get it."""

import base64
import math
import random

import pytest

from decoding import cmap, composite, page
from minipdf import stream, text, text_width
from pdflayout.verdicts import describe, judge

PROSE = "The keeper climbs the tower at dusk, winds the clockwork and writes the weather in his log."
IMAGE = {4: stream(b"\0", "/Subtype /Image /Width 1 /Height 1")}


def verdict(operators, **options):
    options["objects"] = IMAGE | options.get("objects", {})
    return judge(page(operators, resources="/XObject << /I 4 0 R >>", **options))


def image(width=612, height=792, x=0, y=0):
    return f"q {width} 0 0 {height} {x} {y} cm /I Do Q "


def paragraph(words=PROSE, font="Sans", lines=4):
    return "".join(text(50, 200 + 12 * line, words, 8, font) for line in range(lines))


def blob(x, y, width, height):
    right, top, middle, level = x + width, y + height, x + width / 2, y + height / 2
    curves = (x, y, middle, y), (right, y, right, level), (right, top, middle, top), (x, top, x, level)
    return f"{x} {level} m " + "".join("{} {} {} {} v ".format(*curve) for curve in curves) + "h f "


def outlined(words, y=400):
    operators, x = "", 50
    for char in words:
        width = text_width(char)
        operators += "" if char == " " else blob(x, y, width - 0.7, 7 if char in "bdfhklt" else 5)
        x += width
    return operators


@pytest.mark.parametrize(
    ("operators", "status"),
    [
        pytest.param("", "blank", id="nothing"),
        pytest.param("0.9 g 0 0 612 792 re f " + text(50, 50, "   "), "blank", id="background and spaces"),
        pytest.param(image(), "scanned", id="scan"),
        pytest.param(image(400, 200), "scanned", id="pasted picture"),
        pytest.param("".join(image(612, 8, 0, y) for y in range(0, 792, 8)), "scanned", id="scan in strips"),
        pytest.param(
            image() + text(50, 30, PROSE) + text(500, 780, "ABC-0001"), "scanned", id="scan with header"
        ),
        pytest.param(image() + text(250, 400, "RECEIVED 3 MAY"), "scanned", id="scan with stamp"),
        pytest.param(image() + "3 Tr " + text(250, 400, "Preface"), "ok", id="scan with a short OCR layer"),
        pytest.param(image() + paragraph(), "ok", id="text over a background"),
        pytest.param(image(460, 560, 76, 130) + text(50, 720, "Figure 1"), "ok", id="figure with caption"),
        pytest.param(image(90, 60), "ok", id="logo"),
        pytest.param(outlined(PROSE), "outlined", id="outlines"),
        pytest.param(
            "".join(outlined(PROSE, y) for y in range(300, 400, 12)) + text(300, 770, "Page 7"),
            "outlined",
            id="outlines with footer",
        ),
        pytest.param(outlined("Harbour Mills"), "ok", id="outlined logo"),
        pytest.param(outlined(PROSE) + paragraph(), "ok", id="outlined heading"),
        pytest.param(
            "".join(blob(50 + x, 400 + 9 * math.sin(x / 40), 4, 4) for x in range(0, 500, 3)), "ok", id="plot"
        ),
        pytest.param(
            "".join(outlined("label 10", y) for y in range(99, 700, 12)) + text(9, 9, "Fig. 2"),
            "ok",
            id="outlined chart labels",
        ),
        pytest.param(paragraph() + "(cut", "damaged", id="damage"),
    ],
)
def test_pictures(operators, status):
    assert verdict(operators) == status


def test_a_slide_with_a_few_words_on_a_picture_is_ok():
    assert (
        verdict(image(792, 612) + text(300, 500, "Thank you", 30), page_entries="/MediaBox [0 0 792 612]")
        == "ok"
    )


def unknown(codes, y=400):
    return f"BT /U 5 Tf 20 {y} Td <{''.join(f'{code:04x}' for code in codes)}> Tj ET "


@pytest.mark.parametrize(
    ("operators", "status"),
    [
        pytest.param(unknown(range(1, 40)), "unmapped", id="everything"),
        pytest.param(unknown(range(1, 99)) + text(50, 50, "A readable heading"), "unmapped", id="the body"),
        pytest.param(unknown(range(1, 115)) + paragraph(), "unmapped", id="a long passage"),
        pytest.param(unknown([7]) + paragraph(), "ok", id="one symbol"),
        pytest.param(unknown([7] * 99) + text(50, 50, "Contents 1"), "ok", id="leaders"),
        pytest.param(
            "".join(unknown([y % 20, 30], y) + text(50, y, "f(x)=") for y in range(99, 700, 13)),
            "ok",
            id="mathematics",
        ),
    ],
)
def test_glyphs_without_meaning(operators, status):
    assert verdict(operators, fonts=f"/U << {composite()} >>") == status


def recoded(codes, widths=True):
    """The verdict on prose in a font that claims WinAnsi, but has each letter at another code."""
    by_code = {code: text_width(char, 1000) if widths else 600 for char, code in codes.items()}
    listed = " ".join(str(by_code.get(code, 0)) for code in range(256))
    font = f"/U << /Subtype /Type1 /Encoding /WinAnsiEncoding /FirstChar 0 /Widths [{listed}] >>"
    line = bytes(codes[char] for char in PROSE).hex()
    return verdict(f"BT /U 9 Tf 12 TL 50 700 Td <{line}> ' <{line}> '", fonts=font)


@pytest.mark.parametrize("widths", [True, False])
@pytest.mark.parametrize("first", [1, 33, 192])
def test_codes_given_out_in_order_of_use_are_gibberish(first, widths):
    assert (
        recoded({char: code for code, char in enumerate(dict.fromkeys(PROSE), first)}, widths) == "unmapped"
    )


def test_shifted_codes_are_gibberish_and_true_ones_are_not():
    assert recoded({char: ord(char) - 29 for char in PROSE}) == "unmapped"
    assert recoded({char: ord(char) for char in PROSE}) == "ok"


@pytest.mark.parametrize("font", ["Serif", "Mono"])
@pytest.mark.parametrize(
    "words",
    [
        PROSE.upper(),
        "Þórður átti sér þá ósk að sjá Öræfajökul í ágúst, áður en hríðin næði þangað.",
        "Strc prst skrz krk, vlk zmrzl, zhltl hrst zrn, ctvrthrst smrsklych trnek.",
        "for (i=0; i<n && *p!='\\0'; ++i) { h^=(h<<5)+(h>>2)+p[i]; q->x[i]|=~m&0xff; }",
        "1,204.50 (3.2%) $17 4/5/2019 -0.38 12:30 +6.91 78% #4 1e-7",
        "f(x)=a+b/(c-d); g[i,j]<=2*k^n; P(A|B)=P(B|A)P(A)/P(B)",
        "MKVLAAGIVGLLLCQPWSTHDEFNRYMKTWQHCDEGHIKLNPQRSTVWY",
        base64.b64encode(random.Random(1).randbytes(60)).decode(),
    ],
)
def test_text_without_english_words_is_ok(words, font):
    assert verdict(paragraph(words, font)) == "ok"


@pytest.mark.parametrize("first", ["0430", "05d0", "4e00"])
def test_other_scripts_are_ok(first):
    font = f"/U << {composite(extra='/ToUnicode 5 0 R')} >>"
    objects = {5: cmap(f"1 beginbfrange <0000> <00ff> <{first}> endbfrange")}
    assert verdict(unknown(list(range(22)) * 4), fonts=font, objects=objects) == "ok"


def test_messages_group_pages_and_name_the_remedy():
    statuses = {
        1: "scanned",
        2: "scanned",
        3: "ok",
        7: "scanned",
        4: "outlined",
        5: "unmapped",
        6: "blank",
        8: "damaged",
    }
    scanned, outlines, unmapped, damaged, blank = describe(statuses)
    assert scanned.startswith("pages 1-2, 7: a scan")
    assert outlines.startswith("page 4: ") and "outline" in outlines and "Unicode" in unmapped
    assert all("ocr=True" in message for message in (scanned, outlines, unmapped))
    assert damaged.startswith("page 8: damaged") and blank == "page 6: blank"
    assert describe({1: "ok"}) == []
