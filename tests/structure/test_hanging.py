"""References and glossaries, whose entries have a hanging indent and no marker."""

import pytest

import pdflayout
from minipdf import text, text_width
from sample_pages import TIDE, column, flow, pdf

REFERENCES = [
    [
        "Adams, R. (2018). Household debt and the welfare of boatmen on the eastern rivers.",
        "Tidal Studies, 54.",
    ],
    ["Food and Harbour Office. (2021). The state of the locks and weirs of the world. FHO."],
    [
        "Harris, P. (2017). Cash or coal? Evidence from a trial in four districts of the Upper",
        "Creek, 99, 1–14.",
    ],
    ["Lee, S. (2020). Measuring tides. Quay Press."],
]


@pytest.mark.parametrize("leading", [12, 23])
def test_each_reference_is_one_paragraph(leading):
    lines = [(bool(at), line) for entry in REFERENCES for at, line in enumerate(entry)]
    page = "".join(text(72 + 30 * hangs, 100 + leading * at, line) for at, (hangs, line) in enumerate(lines))
    assert flow(page) == [" ".join(entry) for entry in REFERENCES]


def test_each_term_of_a_glossary_starts_a_paragraph_even_in_lower_case():
    entries = [
        ("lock", "a chamber in which boats are raised or lowered from one reach to the"),
        ("", "next one"),
        ("sluice", "a gate by which the keeper lets the water into the lock or out of it"),
        ("weir", "a low dam that is built across a river so as to raise the water above"),
    ]
    page = ""
    for at, (term, rest) in enumerate(entries):
        page += text(72, 100 + 12 * at, term, font="SansBold") if term else ""
        page += text(72 + (text_width(term + " ", font="SansBold") if term else 20), 100 + 12 * at, rest)
    assert [line.split()[0] for line in flow(page)] == ["lock", "sluice", "weir"]


def test_a_numbered_listing_goes_on_past_an_empty_line():
    code = ["def area(r):", "    return 3.14 * r ** 2", "", "print(area(2))", "print(area(3))"]
    page = column(72, 80, TIDE, width=440) + "".join(
        text(80, 160 + 12 * at, str(at + 1), 6, align=1) + text(90, 160 + 12 * at, line, 10, "Mono")
        for at, line in enumerate(code)
    )
    assert pdflayout.extract_text(pdf(page), "markdown").count("```") == 2
