"""Score the tables of labelled PDFs, or of generated pages. docs/fitting.md has the method."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pdflayout
from training.generated import FIRST_UNSEEN_SEED, write_pages
from training.labels import Labelled, read_labels
from training.table_scores import REAL_SHARE, Grid, Pairs, f1, known_share, neighbour_pairs, plain

MEASURES = ("tables exact", "table F1", "found tables real", "wrong pages doubted", "right pages quiet")
UNLISTED = "*"  # among the "other tables": the page has a table whose text the labels do not give


class Score(NamedTuple):
    measure: str
    value: float
    about: str = ""  # what to look at if the value is 0


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(text, str) for text in value)


def _fault(entry: Labelled) -> str | None:
    """What is wrong with an entry's labels of tables."""
    tables = entry.labels["tables"]
    if entry.page is not None and (type(entry.page) is not int or entry.page < 1):
        return '"page" must be a whole number from 1'
    if not _is_texts(entry.labels.get("other tables", [])):
        return '"other tables" must be a list of strings'
    if not isinstance(tables, list):
        return '"tables" must be a list'
    for number, table in enumerate(tables, 1):
        rows = table.get("rows") if isinstance(table, dict) else None
        if not isinstance(rows, list) or not rows or not all(map(_is_texts, rows)):
            return f'table {number} must have "rows", each a list of strings'
    return None


def _found(entry: Labelled) -> Sequence[pdflayout.Table]:
    with pdflayout.open(entry.path) as document:
        if entry.page is None:
            return document.tables
        if entry.page > len(document.pages):
            raise SystemExit(f"{entry.path}: the labels name page {entry.page}, which is not there")
        return document.pages[entry.page - 1].tables


def compare(found: Sequence[pdflayout.Table], wanted: list[Grid], others: list[str]) -> list[Score]:
    """The scores of one page."""
    scores, candidates = [], [neighbour_pairs(table.rows) for table in found] or [Pairs()]
    for number, pairs in enumerate(map(neighbour_pairs, wanted), 1):
        value, best = max(((f1(other, pairs), other) for other in candidates), key=lambda scored: scored[0])
        near = [pair[1:] for pair in (pairs - best) or (best - pairs)][:2]
        about = f"table {number} has an F1 of {value:.2f}, and differs near {near}"
        scores += [Score("tables exact", best == pairs, about), Score("table F1", value)]
    known = plain(" ".join([*others, *(text for rows in wanted for row in rows for text in row)]))
    for table in [] if UNLISTED in others else found:
        is_real = known_share(table.rows, known) >= REAL_SHARE
        scores.append(Score("found tables real", is_real, ascii(table.rows[0])[:100]))
    doubts = [doubt for table in found for doubt in table.doubts]
    if all(score.value == 1 for score in scores):
        return [*scores, Score("right pages quiet", not doubts, ascii(doubts[:1]))]
    return [*scores, Score("wrong pages doubted", bool(doubts), "no doubt")]


def _scored(entries: list[Labelled]) -> Iterator[tuple[Labelled, Score]]:
    for entry in entries:
        try:
            found = _found(entry)
        except pdflayout.Error as error:
            raise SystemExit(f"cannot read {entry.path}: {error}") from None
        wanted = [table["rows"] for table in entry.labels["tables"]]
        yield from ((entry, score) for score in compare(found, wanted, entry.labels.get("other tables", [])))


def _entries(place: Path) -> list[Labelled]:
    entries = [entry for entry in read_labels([place]) if "tables" in entry.labels]
    if not entries:
        raise SystemExit(f'no entry of the labels in {place} has "tables"')
    for entry in entries:
        if fault := _fault(entry):
            raise SystemExit(f"in the labels of {entry.path}, {fault}")
    return entries


def _report(entries: list[Labelled], failures: bool) -> None:
    """Print each measure in per cent, with the number of tables or pages that it is over."""
    values: dict[str, list[float]] = defaultdict(list)
    for entry, score in _scored(entries):
        values[score.measure].append(score.value)
        if failures and score.about and not score.value:
            page = f", page {entry.page}" if entry.page else ""
            print(f"{entry.path.name}{page}: {score.measure}: {score.about}")
    for name in filter(values.get, MEASURES):
        print(f"  {name:20}{100 * mean(values[name]):6.1f}  of {len(values[name])}")


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", nargs="*", type=Path, help="folders with a labels.json, or such files")
    parser.add_argument("--seeds", type=int, default=10, help="without labels, generate 50 pages for each")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the generated pages in DIR/generated")
    parser.add_argument("--failures", action="store_true", help="list them")
    options = parser.parse_args(arguments)
    if options.seeds < 1:
        parser.error("--seeds must be 1 or more")
    with TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)) / "generated"
        if not options.labels:
            write_pages(folder, range(FIRST_UNSEEN_SEED, FIRST_UNSEEN_SEED + 50 * options.seeds))
        labelled = {place: _entries(place) for place in options.labels or [folder]}
        for place, entries in labelled.items():
            print(place if options.labels else "generated pages")
            _report(entries, options.failures)


if __name__ == "__main__":
    main(sys.argv[1:])
