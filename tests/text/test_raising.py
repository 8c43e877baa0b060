"""A raised character is flattened only where that keeps its meaning."""

import pytest

from pdflayout.text.raising import raised


@pytest.mark.parametrize(("before", "expected"), [("£12m", "²"), ("$5m", "²"), ("12m", "2"), ("£5/m", "2")])
def test_a_note_mark_after_millions_is_no_square(before, expected):
    assert raised("2", before, "") == expected
