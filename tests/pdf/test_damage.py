"""Damaged files as people get them. In `pages_of`, a leading ! marks a page that is reported as damaged."""

import io
import os
import random
import re
import zlib
from pathlib import Path

import pytest

import pdflayout
from decoding import deflated, pages_of
from minipdf import document, stream, text
from pdflayout.decode import Decoder, decoder
from pdflayout.decode import page_content as page
from pdflayout.errors import InputError
from pdflayout.verdicts import judge

WORDS = ["one", "two", "three"]
GOOD = document([text(50, 50, word) for word in WORDS])
GOLDENS = sorted((Path(__file__).parents[2] / "goldens").glob("*.pdf"))


def compressed():
    """A file whose objects are in an object stream, with a cross-reference stream and no trailer."""
    members = {
        1: "<< /Type /Catalog /Pages 2 0 R >>",
        2: "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        3: "<< /Type /Page /Contents 7 0 R /Rotate 6 0 R /Resources << /Font << /Sans 4 0 R >> >> >>",
        4: "5 0 R",
        5: "<< /Subtype /Type1 /BaseFont /Helvetica >>",
        6: "null",
    }
    header = body = ""
    for number, member in members.items():
        header, body = f"{header}{number} {len(body)} ", f"{body}{member} "
    data, rows = b"%PDF-1.5\n", [bytes([2, 0, 8, index]) for index in range(6)]
    packed = deflated((header + body).encode(), f"/Type /ObjStm /N 6 /First {len(header)}")
    for number, item in ((7, stream(text(50, 50, "packed").encode())), (8, packed)):
        rows.append(b"\1" + len(data).to_bytes(2) + b"\0")
        data += b"%d 0 obj\n%s\nendobj\n" % (number, item)
    index = deflated(b"".join(rows), "/Type /XRef /W [1 2 1] /Index [1 8] /Size 9 /Root 1 0 R")
    return data + b"9 0 obj\n%s\nendobj\nstartxref\n%d\n%%%%EOF" % (index, len(data))


def updated(data, number, body):
    previous = int(re.findall(rb"startxref\n(\d+)", data)[-1])
    added = b"%d 0 obj\n%s\nendobj\n" % (number, body)
    table = b"xref\n%d 1\n%010d 00000 n \ntrailer << /Root 1 0 R /Prev %d >>\n" % (
        number,
        len(data),
        previous,
    )
    return data + added + table + b"%% a note\nstartxref\n%d\n%%%%EOF\n" % (len(data) + len(added))


def with_length(length):
    return re.sub(rb"/Length \d\d", b"/Length " + length, GOOD)


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"HTTP/1.1 200 OK\r\n\r\n" * 200 + GOOD, id="junk before the header"),
        pytest.param(GOOD + b"\0" * 9000, id="junk after the end"),
        pytest.param(GOOD.replace(b"%PDF-1.7", b"        "), id="no header"),
        pytest.param(GOOD.replace(b"\n1 0 obj", b"\n% shifted\n1 0 obj"), id="stale offsets"),
        pytest.param(GOOD.replace(b"\n", b"\r\n"), id="line ends converted"),
        pytest.param(re.sub(rb"startxref\n\d+", b"startxref\n99999", GOOD), id="wrong startxref"),
        pytest.param(GOOD.replace(b"xref\n0 ", b"xref\n1 "), id="numbered from 1"),
        pytest.param(GOOD.replace(b"%010d" % GOOD.index(b"103 0 obj"), b"0000000015"), id="one wrong offset"),
        pytest.param(GOOD[: GOOD.index(b"xref")], id="no index"),
        pytest.param(GOOD.replace(b"/Root 1 0 R", b"/Root 9 0 R"), id="wrong root"),
        pytest.param(GOOD.replace(b"endobj", b"      "), id="no endobj"),
        pytest.param(
            GOOD.replace(b"endobj\n", b"endobj ").replace(b"xref", b"    "), id="objects in mid-line"
        ),
        pytest.param(GOOD.replace(b"/Root", b"/Prev %d /Root" % GOOD.index(b"xref")), id="index loop"),
        pytest.param(with_length(b" 0"), id="zero length"),
        pytest.param(with_length(b"20"), id="short length"),
        pytest.param(with_length(b"99"), id="long length"),
        pytest.param(with_length(b"101 0 R"), id="length refers to its stream"),
    ],
)
def test_everything_is_recovered(data):
    assert pages_of(data) == WORDS


def test_object_streams_with_and_without_their_index():
    data = compressed()
    for variant in (data, b"junk\n" + data, data[: data.index(b"9 0 obj")]):
        assert pages_of(variant) == ["packed"]


def test_the_latest_revision_wins_even_without_an_index():
    data = updated(GOOD, 103, stream(text(50, 50, "new").encode()))
    assert pages_of(data) == pages_of(data.replace(b"startxref", b"")) == ["one", "new", "three"]


def test_an_attached_pdf_is_not_taken_for_the_files_own_objects():
    data = updated(GOOD, 200, stream(document([text(50, 50, "attached")])))
    assert pages_of(data[: data.rindex(b"xref\n200")] + b" " * 5000) == WORDS


def test_a_download_cut_short_names_what_is_lost():
    assert pages_of(GOOD[: GOOD.index(b"104 0 obj")]) == ["one", "two", "!"]
    assert pages_of(GOOD[: GOOD.index(b"104 0 obj") + 30]) == ["one", "two", "!"]
    assert pages_of(GOOD[: GOOD.index(b"Tj", GOOD.index(b"103 0 obj")) + 2]) == ["one", "!two", "!"]


def test_no_cut_passes_partial_text_off_as_whole():
    for length in range(GOOD.index(b"100 0 obj"), len(GOOD), 3):
        try:
            pages = pages_of(GOOD[:length])
        except InputError:
            continue
        assert all(got == word or got.startswith("!") for got, word in zip(pages, WORDS, strict=True))


def test_pages_are_found_without_their_tree():
    data = GOOD.replace(b"/Catalog", b"/Lost   ").replace(b"/Kids", b"/Lost").replace(b"/Root", b"/Lost")
    assert pages_of(data) == ["one", "two", "!three"]


def test_pages_under_a_lost_branch_of_the_tree_are_found():
    assert pages_of(GOOD.replace(b"102 0 R 104 0 R", b"77 0 R".ljust(15))) == WORDS


def test_pages_without_a_tree_keep_the_order_of_the_file():
    data = GOOD.replace(b"100 0 obj", b"900 0 obj").replace(b"/Kids", b"/Lost")  # as in a linearized file
    assert pages_of(data[: data.index(b"xref")]) == WORDS


def test_a_lost_annotation_is_damage_only_in_a_file_that_was_cut():
    data = document([text(50, 50, "form")], page_entries="/Annots [500 0 R]")
    assert (pages_of(data), pages_of(data[: data.index(b"xref")])) == (["form"], ["!form"])


def test_text_is_found_without_its_pages():
    data = b"%PDF-1.4\n" + b"".join(
        b"%d 0 obj %s endobj\n" % (number, deflated(text(50, 50, word).encode()))
        for number, word in enumerate(WORDS, 2)
    )
    assert pages_of(data) == ["!one", "!two", "!three"]


def test_one_bad_stream_costs_only_itself():
    objects = {
        4: stream(b"not deflated at all", "/Filter /FlateDecode"),
        5: stream(text(50, 50, "kept").encode()),
    }
    assert pages_of(document([""], page_entries="/Contents [4 0 R 5 0 R]", objects=objects)) == ["!kept"]
    assert pages_of(document([text(50, 50, "kept") + "/X Do"], resources="/XObject << /X 9 0 R >>")) == [
        "!kept"
    ]


def test_garbled_content_is_damage():
    assert pages_of(document([zlib.compress(bytes(range(256)) * 9 + GOOD)]))[0].startswith("!")


def test_an_unforeseen_error_costs_only_its_page(monkeypatch):
    def decode(entry, *rest):
        return page.decode_page(entry, *rest) if getattr(entry.node, "number", 0) != 102 else 1 / 0

    monkeypatch.setattr(decoder, "decode_page", decode)
    assert pages_of(GOOD) == ["one", "!", "three"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"<!DOCTYPE html><html>404", "HTML"),
        (b"PK\3\4" + GOOD, "ZIP"),
        (b"plain words", "not a PDF"),
        (b"%PDF-1.4\nnothing", "beyond repair"),
        (document([]), "no pages"),
    ],
    ids=range(6),
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        Decoder(data)


def test_paths_files_and_pipes(tmp_path):
    path = tmp_path / "é a.pdf"
    path.write_bytes(GOOD)
    reading, writing = os.pipe()
    os.write(writing, GOOD)
    os.close(writing)
    with path.open("rb") as given, open(reading, "rb") as pipe:
        for source in (path, str(path), given, pipe, io.BytesIO(GOOD)):
            pdf = Decoder(source)
            assert len(pdf.content(3).glyphs) == len("three")
            pdf.close()
        assert not given.closed
    for source, cause in (
        (tmp_path, "folder"),
        (tmp_path / "gone", "no such file"),
        (io.StringIO(), "text mode"),
    ):
        with pytest.raises(InputError, match=cause):
            Decoder(source)


def mutated(data, chance):
    data = bytearray(data)
    values = [match.span(1) for match in re.finditer(rb" (\d+ 0 R|/\w+|[\d.]+)", data)]
    for start, end in chance.sample(values, 6):
        odd = [b"null", b"-1", b"0", b"/X", b"()", b"[]", b"<<>>", b"2 0 R", b"(", b"[", b"9" * (end - start)]
        data[start:end] = chance.choice(odd).ljust(end - start)[: end - start]
    for _ in range(chance.randrange(8)):
        data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data[: chance.randrange(len(data))] if chance.random() < 0.2 else data)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "original", [*map(Path.read_bytes, GOLDENS), GOOD], ids=[*(path.stem for path in GOLDENS), "small"]
)
def test_mutated_files_raise_only_our_errors(original):
    chance, opened = random.Random(len(original)), 0
    for _ in range(25):
        data = mutated(original, chance)
        try:
            pdf = Decoder(data)
            opened += 1
            for entry in pdf._pages[:2]:  # beneath the net that turns any error into a damaged page
                judge(page.decode_page(entry, pdf._shared))
            with pdflayout.open(data) as whole:
                assert isinstance(whole.pages[0].text(), str)
        except pdflayout.Error as error:
            assert error.__cause__ is None
    assert opened > 15
