import re
from xml.etree import ElementTree

import pdflayout
from minipdf import text
from sample_pages import GOLDENS, converted, pdf

SVG = "{http://www.w3.org/2000/svg}"


def explained(source, **options):
    return ElementTree.fromstring(converted(source, mode="explain", **options))


def shapes(page, kind):
    return page.findall(f".//*[@class='{kind}']")


def words(page):
    return [element for element in page.iter(f"{SVG}text") if "textLength" in element.attrib]


def test_words_regions_rules_and_anchors_are_drawn_in_place():
    [page] = explained(GOLDENS / "paper.pdf").findall(f"{SVG}g")
    assert sorted(word.text for word in words(page)) == sorted(
        pdflayout.extract_text(GOLDENS / "paper.pdf").split()
    )
    [saltings] = [word for word in words(page) if word.text == "Saltings"]
    assert (saltings.get("x"), saltings.get("y")) == ("318.00", "186.00")
    assert [len(shapes(page, kind)) for kind in ("column", "table", "cell", "rule", "removed")] == [
        2,
        1,
        20,
        4,
        0,
    ]
    assert sum(anchor.get("x1") == "538.00" for anchor in shapes(page, "anchor")) == 5


def test_each_choice_about_a_table_is_told_with_its_probability_and_reasons():
    [page] = explained(GOLDENS / "paper.pdf").findall(f"{SVG}g")
    notes = [note.text for note in shapes(page, "note") if note.text.startswith("Table")]
    reason = r"\w+ \S+: [-+]\d+\.\d"
    assert all(re.fullmatch(rf"Table 1: .+, \d+% \({reason}, {reason}, {reason}\)", note) for note in notes)
    assert any(re.match(r"Table 1: its header ends with line 1, (9\d|100)%", note) for note in notes)


def test_pages_stand_one_under_the_other_and_show_what_was_removed():
    picture = explained(GOLDENS / "handbook.pdf", no_headers=True)
    pages = picture.findall(f"{SVG}g")
    tops = [float(page.get("transform").split()[1].rstrip(")")) for page in pages]
    assert len(pages) == 6
    assert all(
        top + 792 < following
        for top, following in zip(tops, [*tops[1:], float(picture.get("height"))], strict=True)
    )
    assert {round(float(box.get("y")), -2) for box in shapes(pages[1], "removed")} == {0, 800}


def test_text_from_the_file_stays_text():
    markup = '</text><script>alert("&")</script>'
    picture = explained(pdf(text(72, 100, markup)))
    assert [word.text for word in words(picture)] == [markup]
    assert picture.find(f".//{SVG}script") is None


def test_a_blank_page_is_drawn_with_its_verdict():
    [page] = explained(pdf("")).findall(f"{SVG}g")
    assert page.find(f"{SVG}text").text == "Page 1: blank"
