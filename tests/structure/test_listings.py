"""A listing is one fenced block with its printed lines, whatever they look like."""

import pytest

from minipdf import text, text_width
from sample_pages import NETS, TIDE, column, converted, lines, pdf

PROSE_AROUND = column(72, 100, TIDE, width=300) + column(72, 260, NETS, width=300)


def fenced(page):
    """The lines of each fenced block."""
    blocks = converted(pdf(page), mode="markdown").split("```")[1::2]
    return [[" ".join(line.split()) for line in block.strip().splitlines()] for block in blocks]


def test_typewriter_lines_among_typeset_prose_are_a_listing_despite_their_sentences():
    printed = [
        "* The gauge is read at dawn, and again",
        "* when the first boat has passed.",
        "*",
        "gauge g1 dawn",
    ]
    assert fenced(PROSE_AROUND + lines(84, 170, printed, 9, "Mono")) == [printed]


@pytest.mark.parametrize(
    "printed",
    [
        [
            "from harbour.tolls import rates, fines, fees",
            "from harbour.moorings.visitors import berths, pontoons",
            "from harbour.locks import gates as doors",
            "from harbour.tides.tables.spring import heights, hours, days, years",
        ],
        [
            "row 1 2000.00000290369 0.0135956757623443 and 6.",
            "row 2 6000.00000013029 2.5682310248750021 and 7.",
        ],
    ],
)
def test_ragged_lines_and_rows_of_figures_are_no_typewritten_prose(printed):
    assert fenced(lines(72, 100, printed, 9, "Mono")) == [printed]


def test_comments_in_a_text_font_stay_in_their_listing():
    parts = [
        ("int toll; /*", "what the boat has to pay at the lock"),
        ("int rise; /*", "how far the water lifts it, in inches"),
        ("/*", ""),
        ("*", "Both are set when the upper gates are opened"),
        ("*/", ""),
    ]
    page = PROSE_AROUND + lines(84, 170, [code for code, _ in parts], 9, "Mono")
    for row, (code, comment) in enumerate(parts):
        x = 84 + text_width(code + " ", 9, "Mono")
        page += text(x, 170 + 12 * row, comment, 9, "SerifItalic") if comment else ""
    assert fenced(page) == [[" ".join(filter(None, part)) for part in parts]]


def test_a_line_of_output_that_ends_in_a_count_is_no_numbered_equation():
    page = PROSE_AROUND + lines(84, 170, ["step 1: left = 1.25", "step 2: left = 0.75"], 9, "Mono")
    page += lines(340, 170, ["(41)", "(17)"], 9, "Mono")
    assert "$$" not in converted(pdf(page), mode="markdown")


def test_short_lines_on_a_typewritten_page_are_no_code_unless_they_have_its_signs():
    clause = [
        "The keeper shall open the gates at dawn, and shall",
        "close them when the last boat of the day has left",
        "the chamber. He keeps a book of the tolls that are",
        "paid. The board may see it at any time. So may the",
        "auditor.",
    ]
    page = lines(72, 100, ["Opening Hours"], 10, "Mono") + lines(72, 124, clause, 10, "Mono")
    page += lines(72, 200, ["Night Passage"], 10, "Mono") + lines(72, 224, clause, 10, "Mono")
    assert fenced(page) == []
    assert fenced(page + lines(72, 300, ["toll = 2"], 10, "Mono")) == [["toll = 2"]]
    assert fenced(page + lines(72, 300, ["open gates", "wait"], 10, "Mono")) == [["open gates", "wait"]]


def test_a_line_of_code_stays_whole_where_others_have_a_gap_at_the_same_place():
    commands = [
        f"gaugeALL -J {name} -m DAILYS  -z tides_of_the_year.All -n {name}_CONS" for name in ("MRE", "STRICT")
    ]
    page = column(72, 100, TIDE, width=460) + column(72, 262, NETS, width=460)
    for y, command in zip((160, 206), commands, strict=True):
        page += text(72, y, "or, for the extended mean of a day:") + text(72, y + 23, command, 10, "Mono")
    assert fenced(page) == [[" ".join(command.split())] for command in commands]


def test_angle_brackets_from_another_font_do_not_break_a_listing():
    def tag(y, name):
        end = 78 + text_width(name, 10, "Mono")
        return (
            text(72, y, "<", 10, "SerifItalic")
            + text(78, y, name, 10, "Mono")
            + text(end, y, ">", 10, "SerifItalic")
        )

    page = tag(170, "gauge") + text(72, 182, "depth=3;", 10, "Mono") + tag(194, "/gauge")
    assert fenced(PROSE_AROUND + page) == [["<gauge>", "depth=3;", "</gauge>"]]


def test_an_address_in_a_typewriter_font_after_a_label_is_no_listing():
    page = text(72, 190, "See:", 10, "Serif") + text(
        94, 190, "https://www.example.org/tides#tables", 10, "Mono"
    )
    assert fenced(PROSE_AROUND + page) == []


def test_a_comment_of_whole_sentences_is_part_of_its_listing():
    printed = [
        "/* The keeper reads the gauge at dawn and writes the height in */",
        "/* the log. He reads it again when the first boat has gone by. */",
        "/* If it has not moved, the float is caught in weed and has to */",
        "/* be freed. That is done from the bank, and never from a boat */",
        "/* or from the gates. */",
    ]
    assert fenced(lines(72, 100, printed, 9, "Mono")) == [printed]
