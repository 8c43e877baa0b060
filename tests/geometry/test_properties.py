"""What holds for every page."""

import random
import re
import unicodedata
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from pdflayout.geometry import find_layout
from pdflayout.render.layout import layout_text
from pdflayout.structure.units import find_units
from sketch import OTHER_PROSE, PROSE, Sketch, as_csv

seeds = st.integers(0, 2**32)
seeded = settings(max_examples=60, derandomize=True, deadline=None)
WORDS = re.findall(r"[a-z]+", PROSE)


def random_table(page, chance, y):
    """Draws a table, and returns its rows."""
    aligns = [0, *(chance.choice([0, 0.5, 1]) for _ in range(chance.randint(1, 4)))]
    rows = [
        [
            f"{chance.choice(WORDS)}{row}{column}" if align < 1 else f"{chance.randrange(10**5):,}"
            for column, align in enumerate(aligns)
        ]
        for row in range(chance.randint(3, 8))
    ]
    page.table(
        [50 + 91 * n + 70 * align for n, align in enumerate(aligns)], y, rows, aligns, chance.uniform(12, 17)
    )
    return rows


def random_page(seed):
    chance, page = random.Random(seed), Sketch()
    page.text(chance.uniform(200, 300), 40, "Notes from the lock", size=16, align=0.5)
    page.column(50, 80, PROSE, leading=chance.uniform(11, 14), justify=chance.choice([None, 236]))
    page.column(310, chance.uniform(78, 84), OTHER_PROSE, leading=chance.uniform(11, 14))
    page.text(120, 270, "Table 1. A caption that is long enough to cross the gutter above it")
    return page, random_table(page, chance, 295)


def scattered_page(seed):
    """Words of any size and direction anywhere, among rules. No character is on the page twice."""
    chance, page = random.Random(seed), Sketch()
    letters = iter(map(chr, range(0x1401, 0x1660)))
    for _ in range(chance.randint(1, 80)):
        word = "".join(next(letters) for _ in range(chance.randint(1, 7)))
        place = (
            chance.randrange(50, 300, chance.choice([1, 25])),
            chance.randrange(50, 200, chance.choice([1, 12])),
        )
        page.text(
            *place,
            word,
            size=chance.choice([10, 10, 10, 7, 2, 40]),
            angle=chance.choice([0, 0, 0, 0, 270, 33]),
        )
    if chance.random() < 0.5:
        page.grid(sorted(chance.sample(range(45, 330), 4)), sorted(chance.sample(range(40, 210), 5)))
    return page


@settings(seeded, max_examples=300)
@given(seeds, st.sampled_from([None, 20]))
def test_every_glyph_appears_exactly_once(seed, width):
    page = scattered_page(seed)
    layout = find_layout(page.content())
    text = layout_text(layout, width)
    assert Counter(re.sub(r"[\s^()]", "", text)) == Counter(glyph[0] for word in page.words for glyph in word)
    assert " \n" not in text
    assert max(Counter(re.findall(r"\w", as_csv(page.tables()))).values(), default=1) == 1


SCRIPTS = {
    "Hebrew": "אבגדהוזחטי12",
    "Arabic": "ابتثجحخدذر٠١",
    "Arabic with vowels": "ابتثج\u064e\u064f\u0651",
    "combining marks": "bdfhk\u0301\u0308\u0327",
    "Devanagari": "कखगघ\u093f\u094d\u0947",
    "Thai": "กขคง\u0e31\u0e49",
    "Chinese and Japanese": "港船水門あいう。、",
}


@settings(seeded, max_examples=200)
@given(seeds, st.sampled_from(sorted(SCRIPTS)))
def test_no_letter_of_any_script_is_lost_or_invented(seed, script):
    chance, page = random.Random(seed), Sketch()
    for row in range(chance.randint(1, 8)):
        for x in chance.sample(range(50, 500, 70), chance.randint(1, 4)):
            word = "".join(chance.choices(SCRIPTS[script], k=chance.randint(1, 5)))
            page.text(x, 50 + 16 * row + chance.choice([0, 0, 0, 3]), word)
    content = page.content()
    layout = find_layout(content)
    drawn = Counter(glyph[0] for word in page.words for glyph in word if glyph[0].isalpha())
    units, _ = find_units(layout, content)
    rows = [row for unit in units for row in unit.body.rows]
    for text in (layout_text(layout), "".join(phrase.text for row in rows for phrase in row.phrases)):
        assert Counter(filter(str.isalpha, unicodedata.normalize("NFD", text))) == drawn


@seeded
@given(seeds)
def test_cells_never_touch_and_come_out_as_drawn(seed):
    page, rows = random_page(seed)
    assert [re.split(" {2,}", line.strip()) for line in page.lines()[-len(rows) :]] == rows
    assert page.grids() == [rows]


@seeded
@given(seeds, st.sampled_from([0.1, 0.37, 1.0, 2.5, 10.0]), st.floats(-300, 300), st.floats(-300, 300))
def test_moving_or_scaling_a_page_changes_nothing(seed, scale, dx, dy):
    page, _ = random_page(seed)
    assert layout_text(find_layout(page.content(scale, dx, dy))).splitlines() == page.lines()


@seeded
@given(seeds)
def test_the_draw_order_of_words_changes_nothing(seed):
    page, _ = random_page(seed)
    before = page.lines()
    random.Random(seed).shuffle(page.words)
    assert page.lines() == before
