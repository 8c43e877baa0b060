"""Typeset the specimens: made-up invoices, accounts, reports and slides, whose HTML is also their label."""

import json
import tarfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from training.specimens.markup import labels_of
from training.specimens.styles import restyled

ARCHIVE = Path(__file__).with_name("specimens.tar.xz")
WEIGHT = 0.5  # of an example, against one from a real page
LOOKS = 4  # in which each specimen with a table is set again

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
    _write(folder, ((name, html, {"weight": WEIGHT}) for name, html in sources()))


def write_restyled(folder: Path) -> None:
    """Likewise for the specimens with tables, in other looks. Each has its specimen for a template."""
    copies = (
        (f"{name}-{copy}", restyled(html, Random(f"{name}{copy}")), {"template": f"{name}.pdf"})
        for name, html in sources()
        if labels_of(html)["tables"]
        for copy in range(LOOKS)
    )
    _write(folder, copies)


def _write(folder: Path, documents: Iterable[tuple[str, str, dict[str, Any]]]) -> None:
    """Each document has a name, its HTML, and further keys for its labels."""
    from weasyprint import HTML

    folder.mkdir(parents=True, exist_ok=True)
    entries = []
    for name, html, keys in documents:
        document = HTML(string=html + _NO_BOOKMARKS).render()
        document.write_pdf(folder / f"{name}.pdf")
        page = {"page": 1} if len(document.pages) == 1 else {}
        entries.append({"file": f"{name}.pdf", **page, **keys, **labels_of(html)})
    (folder / "labels.json").write_text(json.dumps(entries))
