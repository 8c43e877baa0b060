"""Labelled pages from a seed: tables of many designs, and things that line up and are no tables."""

import json
from collections.abc import Iterable
from pathlib import Path

from training.generated.canvas import Canvas
from training.generated.pages import make_page, make_spreadsheet_page, make_statement_page
from training.generated.sketches import sketched_pages
from training.generated.wording import Chooser

FIRST_UNSEEN_SEED = 10_000  # Fitting takes the seeds below this one, and scoring those from it on.


def write_pages(folder: Path, seeds: range) -> None:
    """Write a PDF of one page for each seed, and their labels.json."""
    _write(folder, ((str(seed), *make_page(Chooser(seed))) for seed in seeds))


def write_spreadsheets(folder: Path, seeds: range) -> None:
    _write(folder, ((f"sheet-{seed}", *make_spreadsheet_page(Chooser(seed))) for seed in seeds))


def write_statements(folder: Path, seeds: range) -> None:
    _write(folder, ((f"statement-{seed}", *make_statement_page(Chooser(seed))) for seed in seeds))


def write_sketches(folder: Path) -> None:
    _write(folder, ((f"sketch-{n}", "sketch", *page) for n, page in enumerate(sketched_pages())))


def _write(folder: Path, pages: Iterable[tuple[str, str, Canvas, bytes]]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    entries = []
    for name, kind, page, data in pages:
        (folder / f"{name}.pdf").write_bytes(data)
        entry = {"file": f"{name}.pdf", "page": 1, "template": f"generated {name}", "kind": kind}
        entries.append(entry | {"tables": page.tables, "other tables": page.other_tables})
    (folder / "labels.json").write_text(json.dumps(entries), encoding="utf-8")
