"""Fit the decisions on lines: which go on, what each paragraph is for, and how headings rank.

writing, typesetter, blocks, documents    generate labelled pages
truth                                     lays labels on a document's lines
examples                                  asks each decision's questions of a document, and answers them
"""

from collections.abc import Sequence
from functools import partial

from pdflayout.structure.continuations import CONTINUATIONS
from pdflayout.structure.levels import RANK, RANKS
from pdflayout.structure.line_joins import LINE_JOINS
from pdflayout.structure.outline import FOOTNOTE, FURNITURE, HEADING
from training.fitting import Example, Recipe, cross_validate, fit, save
from training.labels import Labelled
from training.lines.examples import (
    continuation_examples,
    generated_document,
    join_examples,
    labelled_document,
    rank_examples,
    role_examples,
    with_and_without_tags,
)

GENERATED = 2200  # documents, most of which have only a few lines

_STEADY = partial(Recipe, depth=6, rate=0.1, min_examples=12, feature_share=0.3, random_splits=True)

# Each decision works on what the ones before it find.
STEPS = (
    (LINE_JOINS, join_examples, Recipe(rounds=200, depth=6, rate=0.16, min_examples=40, random_splits=True)),
    (HEADING, partial(role_examples, "heading"), _STEADY(rounds=480)),
    (FURNITURE, partial(role_examples, "furniture"), _STEADY(rounds=200)),
    (FOOTNOTE, partial(role_examples, "footnote"), _STEADY(rounds=120, depth=5, rate=0.15)),
    (RANK, rank_examples, Recipe(RANKS, rounds=300, depth=4, rate=0.1, random_splits=True)),
    (CONTINUATIONS, continuation_examples, Recipe(rounds=250, depth=5, rate=0.1, random_splits=True)),
)


def fit_all(labelled: Sequence[Labelled], validate: bool) -> None:
    documents = list(filter(None, map(labelled_document, labelled)))
    documents += map(generated_document, range(GENERATED))
    for decision, examples_of, recipe in STEPS:
        examples = [found for document in documents for found in with_and_without_tags(examples_of(document))]
        print(f"{decision.name}: {len(examples)} examples", flush=True)
        if validate:
            report(examples, recipe)
        save(decision, fit(examples, recipe))


def report(examples: Sequence[Example], recipe: Recipe) -> None:
    """Print each class's recall and precision for each source, by trees that have not seen its document."""
    guesses = cross_validate(examples, recipe).argmax(axis=1).tolist()
    sources = [example.group.partition(":")[0] for example in examples]
    for source in sorted(set(sources)):
        pairs = [
            (example.label, guess)
            for example, guess, other in zip(examples, guesses, sources, strict=True)
            if other == source
        ]
        for label, name in enumerate(recipe.classes):
            right = pairs.count((label, label))
            wanted, found = (sum(pair[side] == label for pair in pairs) for side in (0, 1))
            if wanted:
                recall, precision = right / wanted, right / max(found, 1)
                print(f"  {source}, {name}: {recall:.1%} of {wanted} found, {precision:.1%} real")
