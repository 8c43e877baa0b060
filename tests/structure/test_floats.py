"""A paragraph that flows around a picture or its caption stays whole."""

from textwrap import wrap

import pdflayout
from sample_pages import MARKET, NETS, TIDE, lines, pdf

LONG = f"{TIDE[:-1]}, while {NETS[0].lower()}{NETS[1:-1]}, and {MARKET[0].lower()}{MARKET[1:]}"


def paragraphs(page):
    return pdflayout.extract_text(pdf(page), "markdown").strip().split("\n\n")


def test_the_lines_beside_a_picture_go_on_in_the_wide_ones_under_it():
    narrow = wrap(LONG, 52)[:5]
    wide = wrap(LONG[len(" ".join(narrow)) + 1 :], 110)
    assert paragraphs(lines(72, 300, [*narrow, *wide], leading=14.5)) == [LONG]


def test_a_last_line_under_a_caption_ends_the_paragraph_beside_it():
    *beside, last = wrap(LONG, 62)
    caption = (
        "Figure 3. The creek at low water, with the boats that lie on the mud until the tide lifts them."
    )
    foot = 300 + 14.5 * len(beside)
    page = (
        lines(250, 300, beside, leading=14.5)
        + lines(72, foot, [last[:36]])
        + lines(72, foot - 45, wrap(caption, 40), 9, leading=11)
    )
    found = paragraphs(page + lines(72, foot + 25, wrap(NETS, 110), leading=14.5))
    assert sorted(found) == sorted([" ".join([*beside, last[:36].strip()]), caption, NETS])
