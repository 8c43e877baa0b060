"""Typeset the specimens: made-up invoices, accounts, reports and slides, whose HTML is also their label."""

import json
import tarfile
from collections.abc import Iterator
from pathlib import Path

from training.specimens.markup import labels_of

ARCHIVE = Path(__file__).with_name("specimens.tar.xz")
WEIGHT = 0.5  # of an example, against one from a real page

# Bookmarks that name every heading would teach more trust in them than real files deserve.
_NO_BOOKMARKS = "<style>* { bookmark-level: none }</style>"


def sources() -> Iterator[tuple[str, str]]:
    """The name and the HTML of each specimen."""
    with tarfile.open(ARCHIVE) as archive:
        for member in archive:
            if file := archive.extractfile(member):
                yield Path(member.name).stem, file.read().decode()


def write_specimens(folder: Path) -> None:
    """Write a PDF of each, and a labels.json."""
    from weasyprint import HTML

    folder.mkdir(parents=True, exist_ok=True)
    entries = []
    for name, html in sources():
        document = HTML(string=html + _NO_BOOKMARKS).render()
        document.write_pdf(folder / f"{name}.pdf")
        page = {"page": 1} if len(document.pages) == 1 else {}
        entries.append({"file": f"{name}.pdf", **page, "weight": WEIGHT, **labels_of(html)})
    (folder / "labels.json").write_text(json.dumps(entries))
