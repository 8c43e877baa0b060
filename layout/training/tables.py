"""Fit the decisions about tables, each on what the ones before it find."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pdflayout.fitted import Decision, Features, Trees
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.model import PageLayout, Phrase
from pdflayout.geometry.sheets import sheets_of
from pdflayout.geometry.tables.dividers import DIVIDER
from pdflayout.geometry.tables.extents import SHORTLIST
from pdflayout.geometry.tables.finding import TableCandidate, TableFinder
from pdflayout.geometry.tables.fitting import CUT
from pdflayout.geometry.tables.header import HEADER
from pdflayout.geometry.tables.header_spans import SPAN
from pdflayout.geometry.tables.judging import EXTENT
from pdflayout.geometry.tables.links import LINK
from pdflayout.geometry.tables.row_starts import ROW
from pdflayout.geometry.tables.seams import SEAM
from pdflayout.structure.tables import find_tables
from pdflayout.text.joining import Joiner
from pdflayout.text.vocabulary import Vocabulary
from training import finding_examples, reading_examples
from training.alignment import LabelledTable
from training.fitting import Example, Recipe, fit, fit_folds, fold_of, save
from training.generated import write_pages, write_sketches, write_spreadsheets, write_statements
from training.labels import Labelled, read_labels
from training.specimens import write_restyled
from training.table_pages import TablePage, read_pages
from training.table_scores import REAL_SHARE, f1, known_share, neighbour_pairs, plain

GENERATED_PAGES = 2400
SPREADSHEETS = 800
STATEMENTS = 500
# Of an example, against one from a real page.
WEIGHTS = {"generated": 0.3, "spreadsheets": 0.3, "statements": 0.3, "sketches": 2.0, "restyled": 0.3}
VARIANT_WEIGHT = 0.35  # against one from the page that it was made from, which has about three variants

Answers = Iterable[tuple[Features, int]]
Folds = dict[Decision, list[Trees]]  # for each fold, the trees that have not seen it


class Step(NamedTuple):
    decision: Decision
    answers: Callable[[TablePage], Answers]
    recipe: Recipe


def _of_tables(answers: Callable[[LabelledTable, Graphics], Answers], page: TablePage) -> Answers:
    return [each for t in page.tables if t.rows for each in answers(t, page.parts[t.part].graphics)]


_STEADY = partial(Recipe, rounds=200, rate=0.12, random_splits=True)  # for decisions with few hard examples

STEPS = (
    Step(DIVIDER, partial(_of_tables, reading_examples.dividers), _STEADY(depth=4)),
    Step(CUT, partial(_of_tables, reading_examples.cuts), _STEADY(rounds=300, depth=4)),
    Step(HEADER, partial(_of_tables, reading_examples.headers), _STEADY(depth=6)),
    Step(SPAN, partial(_of_tables, reading_examples.spans), Recipe(rounds=200, depth=5, feature_share=0.4)),
    Step(LINK, partial(_of_tables, reading_examples.links), _STEADY(depth=6)),
    Step(ROW, partial(_of_tables, reading_examples.rows), _STEADY(depth=5, rate=0.08)),
    Step(
        SEAM,
        finding_examples.seams,
        Recipe(rounds=250, depth=6, rate=0.1, min_examples=20, feature_share=0.3),
    ),
    Step(SHORTLIST, finding_examples.shortlists, _STEADY(rounds=120, depth=6, min_examples=20)),
    Step(
        EXTENT,
        finding_examples.extents,
        _STEADY(("no table", "part", "misread", "exact"), rounds=260, depth=5, rate=0.08),
    ),
)


def examples_of(step: Step, pages: Sequence[TablePage], folds: Folds) -> list[Example]:
    """Earlier decisions run as on an unseen page, so that this one learns how far to trust them."""
    examples = []
    for page in pages:
        hold_out(page, folds)
        weight = WEIGHTS.get(page.source, page.weight) * (VARIANT_WEIGHT if page.is_variant else 1)
        for features, answer in step.answers(page):
            untagged = {name: value for name, value in features.items() if not name.startswith("tagged_")}
            # A page must be read as well without its tags, so it is learnt both ways.
            versions = (
                [features, untagged] if any(features[n] for n in features.keys() - untagged) else [features]
            )
            examples += [
                Example(each, int(answer), page.template, weight / len(versions)) for each in versions
            ]
    return examples


def hold_out(page: TablePage, folds: Folds) -> None:
    for decision, trees in folds.items():
        decision.trees = trees[fold_of(page.template)]


def fit_all(labelled: Sequence[Labelled], validate: bool) -> None:
    with TemporaryDirectory() as folder:
        folders = [Path(folder, source) for source in WEIGHTS]
        generated, spreadsheets, statements, sketches, restyled = folders
        write_pages(generated, range(GENERATED_PAGES))
        write_spreadsheets(spreadsheets, range(SPREADSHEETS))
        write_statements(statements, range(STATEMENTS))
        write_sketches(sketches)
        write_restyled(restyled)
        pages = [*read_pages(labelled, with_variants=True), *read_pages(read_labels(folders))]
    folds: Folds = {}
    for step in STEPS:
        examples = examples_of(step, pages, folds)
        folds[step.decision] = fit_folds(examples, step.recipe)
        save(step.decision, fit(examples, step.recipe))
        print(f"{step.decision.name}: {len(examples):,} examples", flush=True)
    if validate:
        for source, some in groupby(
            (page for page in pages if not page.is_variant), key=lambda page: page.source
        ):
            print(f"{source}: {in_words(figures(some, folds))}", flush=True)
    for step in STEPS:
        del step.decision.trees  # so that the saved ones are read again


def figures(pages: Iterable[TablePage], folds: Folds) -> dict[str, list[float]]:
    """What each table and page adds to each figure, by trees that have not seen its template."""
    values: dict[str, list[float]] = defaultdict(list)
    for page in pages:
        hold_out(page, folds)
        for name, value in checks(page):
            values[name].append(value)
    return values


def checks(page: TablePage) -> Iterator[tuple[str, float]]:
    proposed: list[TableCandidate] = []
    sheets = sheets_of(page.parts, finder_for=partial(_Watched, proposed))
    parts = find_tables(1, PageLayout(tuple(sheets)), Joiner("auto", Vocabulary(list))).tables
    found = [neighbour_pairs(part.rows) for part in parts]
    extents = {finding_examples.words_in(candidate.table) for candidate in proposed}
    scores = [
        max((f1(pairs, neighbour_pairs(table.grid)) for pairs in found), default=0) for table in page.tables
    ]
    known = page.optional + plain(
        " ".join(cell for table in page.tables for row in table.grid for cell in row)
    )
    real = [known_share(part.rows, known) >= REAL_SHARE for part in parts if page.optional != "*"]
    yield from (("tables exact", score == 1) for score in scores)
    yield from (("table F1", score) for score in scores)
    yield from (("found tables real", is_real) for is_real in real)
    yield from (("extent proposed", t.place.words in extents) for t in page.tables if t.place and t.rows)
    is_doubted, is_right = any(part.doubts for part in parts), all(real) and min(scores, default=1) == 1
    yield ("right pages quiet", not is_doubted) if is_right else ("wrong pages doubted", is_doubted)


class _Watched(TableFinder):
    def __init__(self, proposed: list[TableCandidate], phrases: Sequence[Phrase], graphics: Graphics) -> None:
        super().__init__(phrases, graphics)
        self._proposed = proposed

    def choose(self, candidates: list[TableCandidate], min_whole: float) -> list[TableCandidate]:
        self._proposed += candidates
        return super().choose(candidates, min_whole)


def in_words(values: dict[str, list[float]]) -> str:
    return ", ".join(
        f"{name} {100 * mean(some):.1f}% of {len(some)}" for name, some in sorted(values.items())
    )
