import json
import re

import pytest

import make
import pdflayout
import refresh
from pdflayout.text.widths import display_width
from sample_pages import converted

CASES = refresh.HERE / "cases"
EXPECTATIONS = json.loads((CASES / "cases.json").read_text(encoding="utf-8"))
# What the command's exit codes are in Python.
ERRORS = {1: pdflayout.PasswordError, 4: pdflayout.NoTextError}


@pytest.mark.parametrize("name", make.GOLDENS)
def test_the_script_makes_the_stored_pdf(name):
    assert make.GOLDENS[name]() == (make.HERE / f"{name}.pdf").read_bytes()


@pytest.mark.parametrize("path", refresh.STORED, ids=lambda path: path.name)
def test_the_output_is_the_stored_one(path):
    found, stored = refresh.current(path).decode(), path.read_bytes().decode()
    assert found == stored, "if the change is right, run goldens/refresh.py"


def text_of(case):
    flags = dict(zip(case.get("args", [])[::2], case.get("args", [])[1::2], strict=True))
    pages = range(int(flags["-f"]), int(flags["-l"]) + 1) if "-f" in flags else None
    options = {"mode": case["mode"], "password": flags.get("-upw") or flags.get("--password"), "pages": pages}
    return (converted if case["mode"] == "csv" else pdflayout.extract_text)(CASES / case["file"], **options)


def edges(word, lines):
    """The columns at which a word first starts and ends."""
    line = next(line for line in lines if word in line)
    start = display_width(line[: line.index(word)])
    return {"left": start, "right": start + display_width(word)}


def named(case):
    return f"{case['file']}-{case['mode']}"


@pytest.mark.parametrize("case", [case for case in EXPECTATIONS if "exit" not in case], ids=named)
def test_a_case_gives_its_text(case):
    text = text_of(case)
    lines, flat = text.splitlines(), " ".join(text.split())
    assert set(case.get("lines", [])) <= {" ".join(line.split()) for line in lines}
    assert re.search(".*".join(map(re.escape, case.get("order", []))), flat)
    assert [part for part in case.get("absent", []) if part in flat] == []
    for side in ("left", "right"):
        for words in case.get(side, []):
            assert len({edges(word, lines)[side] for word in words}) == 1, (side, words)
    for before, after in case.get("apart", []):
        assert re.search(f"{re.escape(before)}  +{re.escape(after)}", text)
    if "max_width" in case:
        assert max(map(display_width, lines)) <= case["max_width"]


@pytest.mark.parametrize("case", [case for case in EXPECTATIONS if "exit" in case], ids=named)
def test_a_case_that_cannot_be_read_says_why(case):
    with pytest.raises(ERRORS[case["exit"]]) as raised:
        text_of(case)
    assert [word for word in case["stderr"] if word not in str(raised.value).lower()] == []
