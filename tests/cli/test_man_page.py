import runpy
import shutil

import pytest

from command import ROOT, run

PAGE = ROOT / "man" / "pdflayout.1"


def test_the_man_page_is_current(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    made = runpy.run_path(str(ROOT / "man" / "make.py"))["man_page"]()
    assert PAGE.read_text(encoding="utf-8") == made, "run `make man`"


@pytest.mark.skipif(not shutil.which("man") or not shutil.which("groff"), reason="needs man and groff")
def test_the_man_page_is_set_without_warnings():
    done = run("--warnings", "-l", PAGE, program="man", env={"LC_ALL": "C", "MANWIDTH": "100"})
    assert done.stderr == ""
    assert all(
        words in done.stdout for words in (b"EXIT STATUS", b"EXAMPLES", b"--no-headers", b"-bbox-layout")
    )
