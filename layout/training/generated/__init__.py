"""Labelled pages from a seed: tables of many designs, and things that line up and are no tables."""

import json
from pathlib import Path

from training.generated.pages import make_page
from training.generated.wording import Chooser

FIRST_UNSEEN_SEED = 10_000  # Fitting takes the seeds below this one, and scoring those from it on.


def write_pages(folder: Path, seeds: range) -> None:
    """Write a PDF of one page for each seed, and their labels.json."""
    folder.mkdir(parents=True, exist_ok=True)
    entries = []
    for seed in seeds:
        kind, page, data = make_page(Chooser(seed))
        (folder / f"{seed}.pdf").write_bytes(data)
        entry = {"file": f"{seed}.pdf", "page": 1, "template": f"generated {seed}", "kind": kind}
        entries.append(entry | {"tables": page.tables, "other tables": page.other_tables})
    (folder / "labels.json").write_text(json.dumps(entries), encoding="utf-8")
