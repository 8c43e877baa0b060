"""The structure tree, as words and lines see it."""

import pickle

import pytest

import pdflayout
from decoding import form
from minipdf import document, stream, text
from pdflayout.base.tags import UNTAGGED
from pdflayout.decode import Decoder, marks
from pdflayout.geometry import find_layout
from pdflayout.geometry.model import leaves
from pdflayout.render import layout


def marked(identifier, line, words):
    return f"/Span << /MCID {identifier} >> BDC {text(72, 100 + 30 * line, words)} EMC\n"


def tagged(content, elements, parents, root="", objects=None, **options):
    """`elements` gives each number a type and a parent. The root is 4, and the page's key is 7."""
    tree = {n: f"<< /S /{kind} /P {parent} 0 R >>" for n, (kind, parent) in elements.items()}
    array = " ".join(f"{number} 0 R" for number in parents)
    tree[4] = f"<< /Type /StructTreeRoot /ParentTree 5 0 R {root} >>"
    tree[5] = f"<< /Nums [7 [{array}]] >>"
    return document(
        [content],
        catalog_entries="/StructTreeRoot 4 0 R",
        page_entries="/StructParents 7",
        objects=tree | (objects or {}),
        **options,
    )


def tags_of(content):
    rows = [
        row for sheet in find_layout(content).sheets for part in leaves(sheet.regions) for row in part.rows
    ]
    return {word.text: word.tag for row in rows for phrase in row.phrases for word in phrase.words}


def read(source):
    return tags_of(Decoder(source).content(1))


def in_chain(*kinds, root=""):
    """The tag of a word in elements that each hold the next."""
    elements = {10 + n: (kind, 9 + n if n else 4) for n, kind in enumerate(kinds)}
    return read(tagged(marked(0, 0, "word"), elements, [max(elements)], root))["word"]


HEADING = tagged(marked(0, 0, "Tides"), {10: ("H1", 4)}, [10])


@pytest.mark.parametrize(
    ("kinds", "role", "element"),
    [
        ("Document Sect H2 Span", "H2", 12),
        ("P Link Span", "P", 10),
        ("L LI Lbl", "Lbl", 11),
        ("L LI LBody L LI LBody P", "LI", 16),
        ("Table TR TD P", "TD", 13),
        ("Table TR TH H3", "H3", 13),
        ("TOC TOCI P Link", "TOC", 12),
        ("P Code", "Code", 10),
        ("H9", "H6", 10),
        ("Sect Unheard", "", 11),
    ],
)
def test_the_innermost_role_that_says_something_wins(kinds, role, element):
    tag = in_chain(*kinds.split())
    assert (tag.role, tag.element) == (role, element)


def test_types_are_mapped_until_they_are_known():
    roles = "/RoleMap << /Chapter /Head /Head /H1 /Title /P /Hen /Egg /Egg /Hen >>"
    assert in_chain("Chapter", root=roles)[:2] == ("H1", 10)
    assert [in_chain(kind, root=roles).role for kind in ("Title", "Hen")] == ["Title", ""]
    assert in_chain("part /NS << /RoleMapNS << /part [/H2 null] >> >>").role == "H2"


def test_a_cell_knows_its_row_and_its_innermost_table():
    tag = in_chain("Table", "TR", "TD", "Table", "TBody", "TR", "TH", "P")
    assert (tag.table, tag.row, tag.cell) == (13, 15, 16)


def test_artifacts_and_unmarked_text():
    head = f"/Artifact << /Type /Pagination /Subtype /Header >> BDC {text(72, 40, 'head')} EMC "
    content = head + marked(0, 0, "body") + text(72, 200, "bare") + marked(9, 5, "stray")
    tags = read(tagged(content, {10: ("P", 4)}, [10]))
    assert [tag.role for tag in tags.values()] == ["Artifact", "P", "", ""]
    assert read(document([head]))["head"].role == "Artifact"


def test_forms_have_identifiers_of_their_own_or_use_the_pages():
    objects = {
        5: "<< /Kids [6 0 R 5 0 R << /Limits [8 9] /Nums [8 [11 0 R] 9 12 0 R] >>] >>",
        6: "<< /Limits [7 7] /Nums [7 [10 0 R]] >>",
        20: form(marked(0, 1, "keyed"), "/StructParents 8"),
        21: form(marked(0, 2, "unkeyed")),
        22: form(text(72, 300, "whole"), "/StructParent 9"),
    }
    source = tagged(
        f"/A Do /B Do /C Do /P /Named BDC {text(72, 400, 'named')} EMC",
        {10: ("P", 4), 11: ("H1", 4), 12: ("Caption", 4)},
        [],
        objects=objects,
        resources="/XObject << /A 20 0 R /B 21 0 R /C 22 0 R >> /Properties << /Named << /MCID 0 >> >>",
    )
    roles = {word: tag.role for word, tag in read(source).items()}
    assert roles == {"keyed": "H1", "unkeyed": "P", "whole": "Caption", "named": "P"}


def test_a_figure_has_its_description_and_box():
    source = tagged(
        "/Figure << /MCID 0 >> BDC 100 0 0 50 72 600 cm /Im Do EMC /Figure << /MCID 1 >> BDC EMC",
        {10: ("Figure /Alt (A quay)", 4), 11: ("Figure /Alt (A map) /A << /BBox [0 0 10 20] >>", 4)},
        [10, 11],
        objects={20: stream(b"", "/Subtype /Image /Width 1 /Height 1")},
        resources="/XObject << /Im 20 0 R >>",
    )
    figures = Decoder(source).content(1).glyphs.tags.figures
    assert figures == [("A quay", (72, 142, 172, 192)), ("A map", (0, 772, 10, 792))]


def test_a_loop_a_deep_tree_or_too_many_marks_leave_text_untagged(monkeypatch):
    assert read(tagged(marked(0, 0, "word"), {10: ("P", 11), 11: ("Sect", 10)}, [10]))["word"] == UNTAGGED
    assert (in_chain(*["Sect"] * 63, "P").role, in_chain(*["Sect"] * 64, "P").role) == ("P", "")
    monkeypatch.setattr(marks, "MAX_MARKS", 1)
    assert read(HEADING)["Tides"] == UNTAGGED


def test_the_tree_is_read_only_when_asked_for_and_a_copy_keeps_it():
    pdf = Decoder(HEADING)
    unasked, copied = pdf.content(1), pickle.loads(pickle.dumps(pdf.content(1)))
    pdf.close()
    assert (tags_of(unasked)["Tides"].role, tags_of(copied)["Tides"].role) == ("", "H1")


def test_ignoring_tags_makes_every_page_look_untagged(monkeypatch):
    seen = []

    def write_page(page, options):
        seen.append({tags_of(each)["Tides"].role for each in (page.content, page._neighbours.reader.peek(1))})
        return written(page, options)

    written = layout.write_page
    monkeypatch.setattr(layout, "write_page", write_page)
    page = pdflayout.open(HEADING).pages[0]
    page.text()
    page.text(tags="ignore")
    page.crop((0, 0, 300, 300)).text(tags="ignore")
    pdflayout.open(HEADING, tags="ignore").pages[0].text()
    pdflayout.extract_text(HEADING, tags="ignore")
    assert seen == [{"H1"}, *[{""}] * 4]
    with pytest.raises(pdflayout.OptionError, match="tags takes use or ignore"):
        pdflayout.open(HEADING, tags="trust")
