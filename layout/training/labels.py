"""Read the labels of a folder of PDFs. docs/fitting.md has the format."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple


class Labelled(NamedTuple):
    path: Path
    page: int | None  # None if the labels cover the whole file
    template: str
    source: str  # the name of the file of labels, by which figures are grouped
    labels: dict[str, Any]  # the whole entry, with its "tables", "headings" and so on


def read_labels(places: Iterable[Path]) -> Iterator[Labelled]:
    """The entries of each JSON file, or of each folder's labels.json."""
    for place in places:
        listing = place / "labels.json" if place.is_dir() else place
        try:
            entries = json.loads(listing.read_bytes())
            paths = [listing.parent / entry["file"] for entry in entries]
        except (OSError, ValueError) as error:
            raise SystemExit(f"cannot read the labels in {listing}: {error}") from None
        except (KeyError, TypeError):
            raise SystemExit(f'{listing} must be a list of entries that each name a "file"') from None
        for path, entry in zip(paths, entries, strict=True):
            if not path.is_file():
                raise SystemExit(f"{listing} names {entry['file']}, which is not there")
            yield Labelled(path, entry.get("page"), entry.get("template", entry["file"]), place.stem, entry)
