"""Score pdflayout on generated documents. docs/benchmarks.md has the method."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path
from statistics import mean

import pdflayout
from documents import HELD_OUT, STYLES, Document, Heading, Table, document
from engines import ENGINES
from training.table_scores import f1, neighbour_pairs

# In per cent, for the run of two seeds that CI makes. They are a few points under what it gives.
FLOORS = {"tables exact": 92, "table F1": 98, "paragraphs perfect": 97, "headings right": 97}

Check = tuple[str, float, str]  # a figure's name, what this adds to its mean, and what was looked for


def checks(made: Document, pdf: bytes) -> Iterator[Check]:
    with pdflayout.open(pdf) as opened:
        grids = [table.rows for table in opened.tables]
    lines = pdflayout.extract_text(pdf, "markdown").splitlines()
    for part in made.parts:
        if isinstance(part, Table):
            best = max((f1(neighbour_pairs(grid), neighbour_pairs(part.grid())) for grid in grids), default=0)
            about = f"{part.ruling}, {part.level}: {part.grid()[-1]}"
            yield from (("tables exact", part.grid() in grids, about), ("table F1", best, ""))
        elif isinstance(part, Heading):
            yield "headings right", f"{'#' * (part.level + 1)} {part.text}" in lines, part.text
        else:
            yield "paragraphs perfect", part in lines, part[:60]


def score(case: tuple[str, int, str, Path | None]) -> list[Check]:
    style, seed, engine, folder = case
    made = document(style, seed)
    path = folder / f"{style}-{seed}-{engine}.pdf" if folder else None
    pdf = path.read_bytes() if path and path.exists() else ENGINES[engine](made)
    if path:
        path.write_bytes(pdf)
    return list(checks(made, pdf))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10, help="documents for each style and engine")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the PDFs here, and use any that are")
    parser.add_argument("--failures", action="store_true", help="list them, except in the held-out styles")
    options = parser.parse_args()
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    cases = list(product(STYLES, range(options.seeds), ENGINES, [options.keep]))
    values: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with ProcessPoolExecutor() as pool:
        for (style, seed, engine, _), own in zip(cases, pool.map(score, cases), strict=True):
            for name, value, about in own:
                for group in ("all", "held out" if style in HELD_OUT else "tuned on", style, engine):
                    values[group][name].append(value)
                if options.failures and about and not value and style not in HELD_OUT:
                    print(f"{style}-{seed}-{engine}: {name}: {about}")
    print(f"{'':12}" + "".join(f"{name:>20}" for name in FLOORS))
    for group in (*STYLES, *ENGINES, "tuned on", "held out", "all"):
        print(f"{group:12}" + "".join(f"{100 * mean(values[group][name]):20.1f}" for name in FLOORS))
    missed = [name for name, floor in FLOORS.items() if 100 * mean(values["all"][name]) < floor]
    print(f"under the floor: {', '.join(missed)}" if missed else "all floors hold")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
