"""The command as pdftotext, called the way that other programs call it."""

import re
import shutil
import tempfile
from xml.etree import ElementTree

import pytest

import pdflayout
from command import GOLDENS, PAPER, SCAN, files_in, line, only_line, pdf, run, save
from minipdf import text as drawn
from reports import table

INVOICE, HANDBOOK = GOLDENS / "invoice.pdf", GOLDENS / "handbook.pdf"


def spaced(source):
    return pdflayout.extract_text(source, poppler_spacing=True)


@pytest.fixture
def pdftotext(link):
    def output_of(*arguments, **keywords):
        done = run(*arguments, program=link, **keywords)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    return output_of


def test_textract(pdftotext):
    assert pdftotext("-layout", PAPER, "-") == spaced(PAPER)
    text = pdftotext(PAPER, "-")
    assert "A tide mill fills its pond on the flood and grinds while\nthe pond empties." in text
    assert "higher than the creek outside." in text
    assert text.index("2 Method") < text.index("3 Results")


def test_ripgrep_all(pdftotext):
    text = pdftotext("-", "-", input=HANDBOOK.read_bytes())
    assert text.count("\f") == 6 and text.endswith("\n\f")


def test_recoll(pdftotext, link):
    lines = pdftotext("-htmlmeta", "-enc", "UTF-8", "-eol", "unix", "-q", PAPER, "-").split("\n")
    assert lines[1:7] == [
        "<head>",
        "<title>How Much Work Can a Tide Mill Do?</title>",
        '<meta name="Producer" content="goldens/make.py"/>',
        "</head>",
        "<body>",
        "<pre>",
    ]
    assert lines[7] == "How Much Work Can a Tide Mill Do?"
    assert lines[-4:] == ["\f</pre>", "</body>", "</html>", ""]
    version = run("-v", program=link)
    assert (version.returncode, version.stdout) == (0, b"")
    assert re.match(r"pdftotext version \d+\.\d+\.\d+\n.*pdflayout", version.stderr)


def test_lesspipe(pdftotext, tmp_path):
    shutil.copy(HANDBOOK, tmp_path / "-handbook.pdf")
    text = pdftotext("-layout", "-nopgbrk", "-q", "--", "-handbook.pdf", "-", cwd=tmp_path)
    assert text == spaced(HANDBOOK).replace("\f", "")


def test_astextplain(pdftotext):
    assert pdftotext("-layout", INVOICE, "-enc", "UTF-8", "-") == spaced(INVOICE)


def test_invoice2data(pdftotext):
    assert re.search(r"Invoice no\.  +2025-0147", pdftotext("-layout", "-q", "-enc", "UTF-8", INVOICE, "-"))
    boxes = pdftotext("-bbox-layout", "-q", INVOICE, "-")
    words = re.findall(
        r'<word xMin="([\d.]+)" yMin="[\d.]+" xMax="([\d.]+)" yMax="[\d.]+">(.+?)</word>', boxes
    )
    assert len(words) == len(ElementTree.fromstring(boxes).findall(".//{*}flow/{*}block/{*}line/{*}word"))
    assert ("474.208000", "540.000000", "INVOICE") in words


def test_table_columns_keep_their_places_under_this_name_only(pdftotext):
    rows = [["Item", "Qty", "Price"], ["Rope", "2", "4.05"], ["Oar", "14", "118.20"], ["Pump", "1", "3.10"]]
    page = pdf(drawn(72, 60, "0123456789" * 8) + table(120, rows, xs=(72, 72 + 40 * 5.56, 72 + 70 * 5.56)))
    spread = pdftotext("-layout", "-", "-", input=page).splitlines()[-4:-1]
    assert {re.match(r"\w+ +\d+", row).end() for row in spread} <= {39, 40}
    assert {len(row) for row in spread} in ({69}, {70})
    assert "Oar      14    118.20" in run("-layout", "-", input=page).stdout.decode()


def test_an_indent_counts_the_letters_that_stand_over_it(pdftotext):
    lines = [(72, "illicit fill, still in its little tin"), (85, "Hosting"), (96, "Charges")]
    page = pdf("".join(drawn(x, 100 + 14 * number, words) for number, (x, words) in enumerate(lines)))
    assert pdftotext("-layout", "-", "-", input=page).splitlines()[1:3] == ["    Hosting", "        Charges"]


def test_paperless(pdftotext, link):
    with tempfile.NamedTemporaryFile() as temporary:
        assert pdftotext("-q", "-layout", "-enc", "UTF-8", INVOICE, temporary.name) == ""
        assert temporary.read().decode() == spaced(INVOICE)
        failed = run("-q", "-layout", "-enc", "UTF-8", "-", temporary.name, program=link, input=b"broken")
    assert (failed.returncode, failed.stderr) == (1, "")


def test_spatie(pdftotext):
    assert pdftotext("-layout", "-r", "96", "-f", "1", PAPER, "-") == spaced(PAPER)


def test_a_scan_is_a_success_with_its_form_feeds_and_a_message(link, tmp_path):
    done = run(save(tmp_path / "scan.pdf", pdf(SCAN, SCAN)), program=link)
    assert (done.returncode, (tmp_path / "scan.txt").read_bytes()) == (0, b"\f\f")
    assert only_line(done.stderr).startswith("pdftotext: ") and "pages 1-2" in done.stderr


def test_a_pdf_is_still_not_overwritten(link, tmp_path):
    other = save(tmp_path / "b.pdf", pdf(line("Hello")))
    assert run(PAPER, other, program=link).returncode == 2
    assert (files_in(tmp_path), other.read_bytes()) == (["b.pdf"], pdf(line("Hello")))


def test_a_narrow_encoding_gets_one_warning(link):
    done = run("-enc", "ASCII7", "-", "-", program=link, input=pdf(line("“Café”"), line("5 €")))
    assert (done.returncode, done.stdout) == (0, b'"Cafe"\n\f5 EUR\n\f')
    assert "approximated" in only_line(done.stderr)


def test_questions(link):
    assert "-bbox-layout" in run("-h", program=link).stderr
    assert run("-listenc", program=link).stdout.startswith(b"Available encodings are:\nASCII7\n")
    assert run("-v").stderr == f"pdflayout version {pdflayout.__version__}\n"


def test_fixed_sets_the_width_of_a_character_column(pdftotext):
    data = pdf(line("Hello"))
    assert pdftotext("-fixed", "6", "-", "-", input=data) == " " * 12 + "Hello\n\f"
    assert pdftotext("-fixed", "6", "-r", "144", "-", "-", input=data) == " " * 24 + "Hello\n\f"


def test_colspacing_sets_the_gap_that_parts_columns(pdftotext):
    apart, joined = (pdftotext("-colspacing", ems, PAPER, "-") for ems in ("0.7", "10"))
    assert apart == pdftotext(PAPER, "-") != joined
