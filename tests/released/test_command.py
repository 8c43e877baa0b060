"""What a script written against a release relies on. Add to these lists, and take nothing from them."""

import json

import pytest

from command import PAPER, SCAN, line, pdf, run, save

COMMAND_LINES = [
    "--layout --width 80 --crop 0,0,600,700 --margins 5,5 --no-headers --no-diagonal --no-page-breaks",
    "--raw -f 1 -l 1 --ligatures expand --quotes straight --remove-hyphens soft --encoding utf-8 --eol dos",
    "--flow --keep-lines --pages 1- --password any --strict --quiet -q --jobs 1 -j 1 --timeout 600",
    "--csv --report report",
    "--json --chars",
    "--json --blocks --hidden-text drop",
    "--markdown --remove-hyphens auto --hidden-text keep",
    "--xlsx --table 1 --columns auto",
    "--csv --table 1 --columns 200,400",
    "--flow --width 60",
    "--explain",
    "-d out --resume",
    "--output-dir out",
    "--version",
    "--help",
    "-h",
    "-layout -r 72 -x 0 -y 0 -W 600 -H 700 -nodiag -colspacing 1 -enc Latin1 -eol mac -nopgbrk -opw a -upw b",
    "-fixed 6 -htmlmeta",
    "-raw -remove-hyphens all",
    "-bbox -cropbox",
    "-bbox-layout",
    "-tsv",
    "-listenc",
    "-v",
    "-help",
    "-?",
]
BOX = dict.fromkeys(("x0", "x1", "top", "bottom"), float)
TEXT_RECORD = {"text": str, **BOX, "fontname": str, "size": float}


def kinds(record):
    return {key: type(value) for key, value in record.items()}.items()


@pytest.mark.parametrize("options", COMMAND_LINES)
def test_the_flags_are_taken(options, tmp_path):
    assert run(*options.split(), PAPER, cwd=tmp_path).returncode == 0


@pytest.mark.parametrize(
    "options", ["--ocr", "--ocr-all", "--ocr --ocr-language eng", "--scheduler ADDRESS -d out"]
)
def test_the_flags_that_need_other_programs_are_known(options):
    assert "--pages" in run(*options.split(), "--pages", "1", "-f", "1", PAPER).stderr


def test_the_exit_codes(tmp_path):
    scan, part = save(tmp_path / "scan.pdf", pdf(SCAN)), save(tmp_path / "part.pdf", pdf(line("a"), SCAN))
    assert run(part).returncode == 0
    assert run(tmp_path / "missing.pdf").returncode == 1
    assert run(PAPER, tmp_path / "missing" / "out.txt").returncode == 2
    assert run(scan).returncode == run("--strict", part).returncode == 4
    assert run("--no-such-option", PAPER).returncode == 99


def test_json_keeps_its_keys():
    page = json.loads(run("--json", "--chars", PAPER).stdout)
    assert page["schema_version"] == 1
    size = {"number": int, "width": float, "height": float}
    assert (size | {"status": str, "recognised": bool, "text": str}).items() <= kinds(page)
    assert TEXT_RECORD.items() <= kinds(page["words"][0])
    assert TEXT_RECORD.items() <= kinds(page["chars"][0])
    assert {"rows": list, **BOX}.items() <= kinds(page["tables"][0])


def test_json_keeps_its_later_keys():
    page = json.loads(run("--json", "--blocks", PAPER).stdout)
    table = page["tables"][0]
    assert page["unknown_characters"] == 0
    assert {"role": str, "text": str, "level": int, **BOX}.items() <= kinds(page["blocks"][0])
    assert {"header_rows": int, "caption": str, "pages": list, "doubts": list}.items() <= kinds(table)
    place = dict.fromkeys(("row", "column", "row_span", "column_span", "page"), int)
    assert {"text": str, **place, **BOX}.items() <= kinds(table["cells"][0])


def test_the_report_keeps_its_keys(tmp_path):
    save(tmp_path / "in.pdf", pdf(line("a"), SCAN))
    done = run("--report", "report", "in.pdf", "out.txt", cwd=tmp_path)
    record = json.loads((tmp_path / "report").read_text())
    assert (
        record.items()
        >= {
            "schema_version": 1,
            "input": "in.pdf",
            "output": "out.txt",
            "status": "converted",
            "pages": 2,
            "unreadable_pages": [{"page": 2, "status": "scanned"}],
            "recognised_pages": [],
            "unknown_characters": [],
            "warnings": [done.stderr.removeprefix("pdflayout: in.pdf: ").rstrip()],
            "error": None,
        }.items()
    )
    assert isinstance(record["seconds"], float)
