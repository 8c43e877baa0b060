"""The same command lines given to Poppler's pdftotext and to ours."""

import re
import shlex
import shutil
from xml.etree import ElementTree

import pytest

from command import GOLDENS, SCAN, files_in, line, numbered, pdf, run, save
from minipdf import document, text

POPPLER = shutil.which("pdftotext")
pytestmark = pytest.mark.skipif(
    not POPPLER or "Poppler" not in run("-v", program=POPPLER).stderr,
    reason="Poppler's pdftotext (Debian: poppler-utils) is not installed",
)

CORNERS = text(72, 100, "North west") + text(400, 100, "North east") + text(72, 700, 'South <&> "west\'s"')
INPUTS = {
    "a.pdf": numbered(3),
    "b.PDF": numbered(1),
    "c.Pdf": numbered(1),
    "d": numbered(1),
    "scan.pdf": pdf(SCAN, ""),
    "empty.pdf": b"",
    "html.pdf": b"<html></html>",
}


@pytest.fixture
def both(link, tmp_path):
    def outputs(command_line, data):
        source = save(tmp_path / "in.pdf", data)
        runs = [run(*command_line.split(), source, "-", program=program) for program in (link, POPPLER)]
        assert [done.returncode for done in runs] == [0, 0]
        return [done.stdout.decode() for done in runs]

    return outputs


@pytest.mark.parametrize(
    "command_line",
    [
        *("a.pdf", "b.PDF", "c.Pdf", "d", "a.pdf named", "scan.pdf"),
        *("-htmlmeta a.pdf", "-bbox a.pdf", "-bbox-layout a.pdf", "-tsv a.pdf", "-tsv -htmlmeta a.pdf"),
        *("-f 2 a.pdf -", "-f -1 -l 2 -raw a.pdf -", "-l 0 a.pdf -", "-l 9 a.pdf -", "-nopgbrk a.pdf -"),
        *("-f 4 a.pdf", "-f 3 -l 2 a.pdf", "-f 1 -f 3 a.pdf -", "-eol vms a.pdf -"),
        *("missing.pdf", "empty.pdf", "html.pdf", "-foo a.pdf", "a.pdf nowhere/a.txt"),
        *("", "-", "--layout a.pdf -", "-f=3 a.pdf -", "-x 1.5 a.pdf -", "-enc Klingon a.pdf", "a.pdf -f"),
        *("-colspacing 11 a.pdf", "-v", "-h", "-?", "-listenc"),
    ],
)
def test_exit_codes_page_counts_and_file_names(link, tmp_path, command_line):
    def outcome(program, folder):
        for name, data in INPUTS.items():
            save(folder / name, data)
        done = run(*shlex.split(command_line), program=program, cwd=folder, input=INPUTS["a.pdf"])
        made = {
            name: (folder / name).read_bytes().count(b"\f") for name in files_in(folder) if name not in INPUTS
        }
        return done.returncode, done.stdout.count(b"\f"), re.findall(rb"Page \d", done.stdout), made

    assert outcome(link, tmp_path / "ours") == outcome(POPPLER, tmp_path / "theirs")


@pytest.mark.parametrize(
    ("flags", "page_entries"),
    [
        ("-x 0 -y 0 -W 300 -H 400", ""),
        ("-x 85 -y 90 -W 335 -H 20", ""),
        ("-x 0 -y 100 -W 612 -H 599", ""),
        ("-x 0 -y 101 -W 612 -H 599", ""),
        ("-r 144 -x 780 -y 0 -W 400 -H 400", ""),
        ("-x 50 -W 300", ""),
        ("-x 300 -W -1 -H -1", ""),
        ("-x 400 -y 0 -W 392 -H 300", "/Rotate 90 "),
        ("-x 0 -y 0 -W 200 -H 60", "/MediaBox [50 50 612 742] "),
        ("-cropbox", "/CropBox [0 400 300 792] "),
    ],
)
def test_crops(both, flags, page_entries):
    ours, theirs = both(f"-layout {flags}", pdf(CORNERS, page_entries=page_entries))
    assert ours.split() == theirs.split()


def page_sizes_and_words(xhtml):
    pages = ElementTree.fromstring(xhtml).findall(".//{*}page")
    words = [
        (number, word.text, *(float(word.get(edge)) for edge in ("xMin", "xMax", "yMin", "yMax")))
        for number, page in enumerate(pages)
        for word in page.findall(".//{*}word")
    ]
    return [page.attrib for page in pages], words


@pytest.mark.parametrize(
    ("flags", "data"),
    [
        ("-bbox", (GOLDENS / "invoice.pdf").read_bytes()),
        ("-bbox-layout", (GOLDENS / "financial.pdf").read_bytes()),
        ("-bbox -r 144 -W 10 -H 10", pdf(CORNERS, "")),
        ("-bbox", pdf(CORNERS, page_entries="/Rotate 90 ")),
        ("-bbox -cropbox", pdf(CORNERS, page_entries="/CropBox [50 400 300 742] ")),
    ],
    ids=["invoice", "financial", "resolution", "rotated", "crop box"],
)
def test_word_boxes_agree_to_a_point(both, flags, data):
    (our_pages, ours), (their_pages, theirs) = map(page_sizes_and_words, both(flags, data))
    assert our_pages == their_pages
    assert len(ours) == len(theirs) > 0
    for word in theirs:
        assert any(
            our[:2] == word[:2]
            and our[2:4] == pytest.approx(word[2:4], abs=1)
            and our[4:] == pytest.approx(word[4:], abs=3)
            for our in ours
        ), word


@pytest.mark.parametrize("flags", ["-bbox", "-bbox-layout", "-tsv", "-tsv -htmlmeta", "-htmlmeta -layout"])
def test_structured_outputs_have_the_same_shape(both, flags):
    info = "<< /Author (A & 'B') /Subject (<S>) /Keywords (k) /Creator (c) /Producer (p) /Other (o) >>"
    data = document([line("Two words")], objects={4: info}, trailer="/Info 4 0 R ")
    ours, theirs = (re.sub(r"\d+\.(\d+)", lambda m: "." * len(m[1]), output) for output in both(flags, data))
    assert ours.replace("&apos;", "&#39;") == theirs.replace("&apos;", "&#39;")
