"""Pages as a browser prints them: ragged lines, drawn spaces, and shaded words of code with padding."""

import pytest

from minipdf import text, text_width
from sample_pages import MARKET, NETS, TIDE, column, converted, flow, lines, pdf

FULL_LINE = "The keeper of the lock asks the gauge for the height of the water, and it then returns"


def spans(y, *parts, padding=0):
    """Operators for a line whose parts are in turn ordinary text and code."""
    operators, x = "", 72
    for at, part in enumerate(parts):
        size, font = (9, "Mono") if at % 2 else (10, "Serif")
        operators += text(x, y, part, size, font) if part else ""
        x += text_width(part, size, font) + padding
    return operators


@pytest.mark.parametrize(
    "parts",
    [
        ("Boats call ", "open", ", then wait for ", "close", "."),
        ("The gate (", "upper", ") is shut."),
        ('Set it to "', "off", '" at night.'),
        ("The gates ", "open", " (and close) slowly."),
    ],
)
def test_the_padding_of_code_is_no_space_inside_punctuation(parts):
    assert flow(spans(100, *parts, padding=3.4)) == ["".join(parts)]


def test_a_drawn_space_before_punctuation_stays():
    assert flow(text(72, 100, "Les portes sont : ouvertes ; le bateau attend .")) == [
        "Les portes sont : ouvertes ; le bateau attend ."
    ]


@pytest.mark.parametrize("rest", [("", "Gauge_Reading_Failed."), ("", "Gauge.read", " when it is dry.")])
def test_a_sentence_goes_on_with_a_word_of_code(rest):
    page = spans(100, FULL_LINE) + spans(112, *rest) + column(72, 140, TIDE, width=330, justified=False)
    assert flow(page) == [f"{FULL_LINE} {''.join(rest)}", TIDE]


def test_an_option_that_is_broken_after_its_hyphens_is_whole():
    page = spans(100, FULL_LINE + " ", "--") + spans(112, "", "dry", " if the pound has no water in it. ")
    assert flow(page) == [f"{FULL_LINE} --dry if the pound has no water in it."]


def test_hyphens_keep_their_space_in_a_file_that_draws_none_at_the_ends_of_lines():
    page = spans(100, FULL_LINE + " ", "--") + spans(112, "", "tolls.txt", " if the pound has no water.")
    assert flow(page) == [f"{FULL_LINE} -- tolls.txt if the pound has no water."]


def test_a_dot_that_is_an_argument_stays_in_its_code():
    page = spans(100, "To weigh all the boats in this folder, run ", "weigh -C .", " and wait.")
    assert "`weigh -C .` and wait" in converted(pdf(page), mode="markdown")


def test_a_listing_right_under_a_full_line_stays_a_listing():
    listing = ["for boat in boats:", "    weigh(boat)"]
    page = spans(100, FULL_LINE) + lines(72, 112, listing, 9, "Mono") + column(72, 150, TIDE, width=330)
    assert "\n".join(["```", *listing, "```"]) in converted(pdf(page), mode="markdown")


def test_a_gap_before_a_colon_stays_beside_ordinary_text():
    scale = text(72, 100, "The chart has a scale of 1")
    assert flow(scale + text(75 + text_width("The chart has a scale of 1"), 100, ": 50")) == [
        "The chart has a scale of 1 : 50"
    ]


def test_a_space_that_is_drawn_after_the_name_of_a_folder_stays():
    page = lines(72, 100, [FULL_LINE + " /var/gauges/ ", "unless the float is caught in weed."])
    assert flow(page) == [f"{FULL_LINE} /var/gauges/ unless the float is caught in weed."]


def test_a_long_text_that_breaks_no_other_word_keeps_the_hyphen_of_a_name():
    prose = column(72, 140, *[TIDE, NETS, MARKET] * 3, width=400, justified=False, indent=12)
    page = lines(72, 100, [FULL_LINE + " tide-", "ctl, which logs the tide."]) + prose
    assert "tide-ctl" in flow(page)[0]


def test_the_comments_of_a_page_of_source_code_stay_in_its_fence():
    code = [f"toll_{at} = rate(boat, {at})" for at in range(8)]
    comment = [
        "The toll is taken at the upper gate, and is shared by",
        "the boats that fill the chamber. Nobody pays twice in",
        "one day. The keeper may waive it.",
    ]
    page = lines(72, 100, code, 9, "Mono") + lines(72, 215, comment, 9, "Mono")
    assert converted(pdf(page), mode="markdown") == "\n".join(["```", *code, "", *comment, "```", ""])


def test_a_sentence_goes_on_through_a_line_that_is_nearly_all_code():
    names = "upper_gate_open, lower_gate_open, upper_paddle_raised, lower_paddle_up,"
    page = spans(100, FULL_LINE + " ", "id,") + spans(112, "", names.upper(), " and")
    page += spans(124, "", "LEVEL", " in one record.")
    assert flow(page) == [f"{FULL_LINE} id, {names.upper()} and LEVEL in one record."]


def test_a_comment_that_is_a_sentence_stays_in_its_listing():
    page = column(72, 100, TIDE, NETS, width=330) + lines(72, 220, ["open(gate);"], 9, "Mono")
    page += lines(72, 242, ["// The keeper waits here until the pound is level."], 9, "Mono")
    assert "is level.\n```" in converted(pdf(page), mode="markdown")
