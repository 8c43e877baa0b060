"""Run the Python examples in the docs. What one prints must be the text block that follows it."""

import re
import shutil

import pytest

from sample_pages import GOLDENS

EXAMPLE = re.compile(r"^```python\n(.*?)^```\n\n```text\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES = {
    name: (GOLDENS.parent / "docs" / name).read_text(encoding="utf-8") for name in ("recipes.md", "python.md")
}
EXAMPLES = [
    pytest.param(code, printed, id=f"{name}-{index}")
    for name, page in PAGES.items()
    for index, (code, printed) in enumerate(EXAMPLE.findall(page), start=1)
]


def test_every_example_shows_its_output():
    assert len(EXAMPLES) == sum(page.count("```python") for page in PAGES.values()) > 0


@pytest.mark.parametrize("code, printed", EXAMPLES)
def test_an_example_prints_what_the_docs_show(code, printed, tmp_path, monkeypatch, capsys):
    if "pandas" in code:
        pytest.importorskip("pandas")
    shutil.copytree(GOLDENS, tmp_path / "goldens", ignore=shutil.ignore_patterns("cases", "expected"))
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    assert capsys.readouterr().out.rstrip() == printed.rstrip()
