import pytest

import pdflayout
from minipdf import document, text

OLD, NEW = text(72, 100, "Due on 3 March"), text(72, 100, "Paid in full")
COVER = "1 g 70 688 200 16 re f 0 g\n"


@pytest.mark.parametrize("page", [OLD + COVER + NEW, f"1 g {OLD} 0 g {NEW}"], ids=["painted over", "white"])
def test_what_cannot_be_seen_is_set_apart_or_dropped(page):
    source = document([page])
    assert pdflayout.extract_text(source) == "Paid in full\n\nDue on 3 March\n\f"
    assert pdflayout.extract_text(source, hidden_text="drop") == "Paid in full\n\f"
    assert pdflayout.extract_text(source, "raw").split() == "Due on 3 March Paid in full".split()
    assert [block.role for block in pdflayout.open(source).pages[0].blocks][-1] == "furniture"


@pytest.mark.parametrize(
    "page",
    [f"0 g 70 688 200 16 re f 1 g {OLD}", f"{OLD} /Clear gs {COVER}", COVER + OLD],
    ids=["white on black", "under a tint", "over a box"],
)
def test_what_can_be_seen_stays(page):
    source = document(
        [page + "0 g " + text(72, 200, "Signed")], resources="/ExtGState << /Clear << /ca 0.3 >> >>"
    )
    assert pdflayout.extract_text(source, hidden_text="drop").startswith("Due on 3 March\n")
