import json

import pytest

import pdflayout
from command import run
from minipdf import document, text, text_width

SENTENCE = "See the tide tables [12], or write."
HOME = "/A << /S /URI /URI (https://a.example/tides) >>"


def labels(entry, count, objects=None):
    source = document([""] * count, catalog_entries=f"/PageLabels {entry}", objects=objects)
    return [page.label for page in pdflayout.open(source).pages]


def test_labels_follow_the_files_ranges():
    ranges = "1 << /S /r /St 8 >> 3 << /S /D /P (A-) >> 5 << /P (Map) >>"
    ranges += " 6 << /S /A /St 26 >> 8 << /S /R /St 1994 >>"
    assert labels(f"<< /Nums [{ranges}] >>", 9) == "1 viii ix A-1 A-2 Map Z AA MCMXCIV".split()


@pytest.mark.parametrize(
    "entry, wanted",
    [
        ("null", ["1", "2"]),
        ("<< /Nums [0 << >> (odd) 7 1] >>", ["1", "2"]),
        ("4 0 R", ["i", "ii"]),
        ("<< /Nums [0 << /S /a /St 99999999 /P <07> >>] >>", ["99999999", "100000000"]),
    ],
)
def test_missing_looping_or_odd_labels(entry, wanted):
    assert labels(entry, 2, {4: "<< /Kids [4 0 R << /Nums [0 << /S /r >>] >>] >>"}) == wanted


def over(words, action=HOME):
    """A link over some words of SENTENCE."""
    x0 = 72 + text_width(SENTENCE[: SENTENCE.index(words)])
    return f"<< /Subtype /Link /Rect [{x0 - 1:.2f} 689 {x0 + text_width(words) + 1:.2f} 701] {action} >>"


def linked(*links, page="", more="", **entries):
    pages = [text(72, 100, SENTENCE) + text(72, 112, "Boats wait here.") + more, ""]
    return document(pages, page_entries=f"/Annots [{' '.join(links)}] {page}", **entries)


def links_of(source):
    return pdflayout.open(source).pages[0].links


@pytest.mark.parametrize("turn", [0, 90])
def test_a_link_has_its_text_and_its_box(turn):
    page = pdflayout.open(linked(over("tide tables"), over("12"), page=f"/Rotate {turn}")).pages[0]
    assert [link[:3] for link in page.links] == [
        (words, "https://a.example/tides", None) for words in ("tide tables", "12")
    ]
    assert page.links[0][3:] == pytest.approx(page.search("tide tables")[0][1:], abs=2)


@pytest.mark.parametrize(
    "action, targets",
    [
        ("/Dest [102 0 R /Fit]", [(None, 2)]),
        ("/Dest /old", [(None, 2)]),
        ("/A << /S /GoTo /D (new) >>", [(None, 1)]),
        ("/A << /S /URI /URI (b\\033\\nc\\303\\251) >>", [("https://a.example/b cé", None)]),
        ("/Dest (lost)", []),
        ("/A << /S /JavaScript /JS (go) >>", []),
        ("/A << /S /GoToR /F (other.pdf) /D [0 /Fit] >>", []),
        (f"/F 2 {HOME}", []),
    ],
)
def test_where_a_link_leads(action, targets):
    catalog = (
        "/Dests << /old [102 0 R /Fit] >> /Names << /Dests << /Names [(new) << /D [100 0 R /Fit] >>] >> >>"
    )
    source = linked(over("write", action), catalog_entries=f"{catalog} /URI << /Base (https://a.example/) >>")
    assert [(link.uri, link.page) for link in links_of(source)] == targets


def test_a_link_that_wraps_has_only_the_words_of_its_lines():
    x = 72 + text_width(SENTENCE.removesuffix("write."))
    quads = f"{x} 701 240 701 {x} 689 240 689  72 689 99 689 72 677 99 677"
    [link] = links_of(linked(f"<< /Subtype /Link /Rect [72 677 240 701] /QuadPoints [{quads}] {HOME} >>"))
    assert link.text == "write. Boats"


def test_a_link_on_a_picture_has_no_text_and_a_crop_keeps_the_links_on_its_text():
    source = linked(over("See"), over("write"), f"<< /Subtype /Link /Rect [300 300 400 400] {HOME} >>")
    page = pdflayout.open(source).pages[0]
    assert [link.text for link in page.links] == ["See", "write", ""]
    assert [link.text for link in page.crop((0, 0, 120, 200)).links] == ["See"]


def test_json_has_the_label_and_the_links():
    source = linked(over("tide tables"), catalog_entries="/PageLabels << /Nums [0 << /S /r >>] >>")
    page = json.loads(run("--json", "-l", 1, "-", input=source).stdout)
    [link] = page["links"]
    assert (page["label"], list(link)) == ("i", list(pdflayout.Link._fields))
    assert (link["text"], link["uri"], link["page"]) == ("tide tables", "https://a.example/tides", None)


NOTE = " [https://a.example/tides]"


@pytest.mark.parametrize(
    "flags, line",
    [
        ("-layout", SENTENCE + NOTE),
        ("--flow --keep-lines", SENTENCE + NOTE),
        ("--flow", SENTENCE + NOTE),
        ("-raw", SENTENCE.replace("tables", "tables" + NOTE)),
    ],
)
def test_urls_writes_each_address_once_after_its_text(flags, line):
    source = linked(over("tide tables"), over("write", "/Dest [102 0 R /Fit]"))
    with_urls, without = (
        run(*flags.split(), *more, "-", input=source).stdout.decode() for more in (["-urls"], [])
    )
    assert with_urls == without.replace(SENTENCE, line) != without


@pytest.mark.parametrize("flag", ["-bbox", "-tsv", "-htmlmeta", "--csv"])
def test_urls_is_refused_where_it_does_not_apply(flag):
    done = run("-urls", flag, "-", input=linked())
    assert (done.returncode, "-urls does not apply" in done.stderr) == (99, True)
