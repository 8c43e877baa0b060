import pytest

from pdflayout.errors import LimitError
from pdflayout.render import layout
from sketch import Sketch


def test_there_is_no_common_margin():
    assert Sketch().text(300, 400, "alone").lines() == ["alone"]


def test_a_fixed_pitch_keeps_the_margin():
    assert Sketch().text(30, 50, "one").text(120, 50, "two").lines(pitch=6) == ["     one            two"]


def test_white_space_alone_cannot_make_a_line_wide():
    page = Sketch().text(0, 50, "near", size=1).text(14_000, 50, "far", size=1).text(0, 14_000, "low", size=1)
    lines = page.lines()
    assert len(lines) == 4 and max(map(len, lines)) <= 100


def test_a_long_margin_stamp_is_wrapped():
    stamp = " ".join(["stamped"] * 20)
    page = (
        Sketch().table([50], 50, [["a line of the body of the page"]] * 8).text(20, 700, stamp, 6, angle=270)
    )
    lines = page.lines()
    assert " ".join(lines[9:]) == stamp and max(map(len, lines)) <= 80


def test_a_line_past_the_limit_is_refused():
    page = Sketch().text(0, 50, "ab" * (layout.MAX_LINE_WIDTH // 2 + 1), size=0.1)
    with pytest.raises(LimitError, match="wider than"):
        page.lines()
