"""Right-to-left text is put in the order in which it is read."""

import pytest

from pdflayout.text.bidi import in_reading_order, logical_order, seen_order


@pytest.mark.parametrize("text", ["רישיון תוכנה עבור Windows 10", "Microsoft Office Home שלום עולם"])
def test_words_that_run_the_other_way_keep_their_order(text):
    assert in_reading_order([logical_order(word) for word in seen_order(text).split()]) == text


def test_phrases_of_a_right_to_left_line_are_read_from_the_right():
    assert in_reading_order(["AB", "12", "שלום עולם"]) == "שלום עולם 12 AB"


@pytest.mark.parametrize(("seen", "read"), [(">", "<"), ("≥", "≤")])
def test_a_sign_of_comparison_is_mirrored(seen, read):
    assert logical_order(f"40 {seen} ליג") == f"גיל {read} 40"
