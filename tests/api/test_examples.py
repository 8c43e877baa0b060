"""Run the Python examples in the docs. What one prints must be the text block that follows it."""

import re
import shutil

import pytest

from command import save
from minipdf import document
from reports import table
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


def test_the_recipe_for_invoices_gives_each_item_its_file_and_page(tmp_path, monkeypatch, capsys):
    pytest.importorskip("pandas")
    [code] = [code for code, _ in EXAMPLE.findall(PAGES["recipes.md"]) if "No items in" in code]
    header = ["Item", "Qty", "Amount"]
    rows = [header, ["Rope", "2", "8.10"], ["Oar", "4", "32.80"], ["Pump", "1", "3.10"]]
    save(
        tmp_path / "invoices" / "a.pdf",
        document([table(700, rows), table(90, [header, ["Lamp", "3", "6.15"]])]),
    )
    save(tmp_path / "invoices" / "b.pdf", document([table(100, [*rows, ["Total", "", "44.00"]])]))
    monkeypatch.chdir(tmp_path)
    exec(code.replace('Path("goldens").glob("[hi]*.pdf")', 'Path("invoices").glob("*.pdf")'), {})
    items = ["Rope,2,8.1", "Oar,4,32.8", "Pump,1,3.1"]
    assert capsys.readouterr().out.split() == [
        "Item,Qty,Amount,file,page",
        *(f"{item},a.pdf,1" for item in items),
        "Lamp,3,6.15,a.pdf,2",
        *(f"{item},b.pdf,1" for item in items),
    ]
