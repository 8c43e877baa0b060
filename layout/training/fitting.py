"""Fit a decision's trees to examples, and cross-validate them. Every decision is fitted here."""

import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from pdflayout.base.content import Floats
from pdflayout.fitted import Decision, Features, Trees, feature_matrix

FOLDS = 4


class Example(NamedTuple):
    features: Features
    label: int  # an index into the classes
    group: str  # documents made from one template share one, so that no fold is tested on its own kind
    weight: float = 1.0


class Recipe(NamedTuple):
    """How large a decision's model is."""

    classes: Sequence[str] = ("no", "yes")
    rounds: int = 200  # each adds a tree, or one for each class if there are more than two
    depth: int = 5
    rate: float = 0.08
    min_examples: int = 10  # in a leaf
    feature_share: float = 0.6  # that each tree sees
    random_splits: bool = False  # thresholds are drawn by lot, which steadies a model with few examples


def fit(examples: Sequence[Example], recipe: Recipe) -> Trees:
    """The same examples always give the same trees."""
    import lightgbm

    names = sorted({name for example in examples for name in example.features})
    settings = {
        "objective": "binary" if len(recipe.classes) == 2 else "multiclass",
        "num_class": 1 if len(recipe.classes) == 2 else len(recipe.classes),
        "max_depth": recipe.depth,
        "num_leaves": 2**recipe.depth,
        "learning_rate": recipe.rate,
        "min_data_in_leaf": recipe.min_examples,
        # Each tree and each node sees only some of the features, so that no single one is relied on.
        "feature_fraction": recipe.feature_share,
        "feature_fraction_bynode": 0.6,
        "extra_trees": recipe.random_splits,
        "lambda_l2": 2.0,
        "max_bin": 63,
        "use_missing": False,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    features, labels, _, weights = zip(*examples, strict=True)
    data = lightgbm.Dataset(feature_matrix(features, names), np.array(labels), weight=np.array(weights))
    model = lightgbm.train(settings, data, recipe.rounds).dump_model()
    return _as_arrays([tree["tree_structure"] for tree in model["tree_info"]], names, recipe)


def _as_arrays(roots: list[dict[str, Any]], names: list[str], recipe: Recipe) -> Trees:
    """LightGBM's trees, all grown to the full depth, with only the names that they use."""
    inner = 2**recipe.depth - 1
    feature = np.full((len(roots), inner), -1)
    threshold = np.full((len(roots), inner), np.inf, np.float32)
    value = np.zeros((len(roots), 2 * inner + 1), np.float32)

    def place(tree: int, at: int, node: dict[str, Any]) -> None:
        value[tree, at] = node.get("leaf_value", node.get("internal_value"))
        if "split_feature" in node:
            feature[tree, at], threshold[tree, at] = node["split_feature"], node["threshold"]
            place(tree, 2 * at + 1, node["left_child"])
            place(tree, 2 * at + 2, node["right_child"])
        elif at < inner:
            place(tree, 2 * at + 1, node)

    for tree, root in enumerate(roots):
        place(tree, 0, root)
    used = np.unique(feature[feature >= 0])
    numbers = used.searchsorted(feature).astype(np.int16)
    return Trees(
        np.array(recipe.classes), np.array(names)[used], numbers, threshold, value.astype(np.float16)
    )


def save(decision: Decision, trees: Trees) -> None:
    """As one record with a field for each array, which loads in a tenth of the time of an archive."""
    fields = [(name, array.dtype, array.shape) for name, array in trees._asdict().items()]
    np.save(decision.path, np.array(tuple(trees), np.dtype(fields, align=True)))
    decision.trees = trees


def fold_of(group: str) -> int:
    return zlib.crc32(group.encode()) % FOLDS


def fit_folds(examples: Sequence[Example], recipe: Recipe) -> list[Trees]:
    """For each fold, the trees that have seen none of its groups. Assign one to `Decision.trees`."""
    return [fit([e for e in examples if fold_of(e.group) != fold], recipe) for fold in range(FOLDS)]


def cross_validate(examples: Sequence[Example], recipe: Recipe) -> Floats:
    """Each example's probabilities, by trees that have not seen its group."""
    folds = np.array([fold_of(example.group) for example in examples])
    probabilities = np.zeros((len(examples), len(recipe.classes)))
    decision = Decision("held_out")
    for fold, trees in enumerate(fit_folds(examples, recipe)):
        decision.trees = trees
        held_out = [example.features for example in examples if fold_of(example.group) == fold]
        probabilities[folds == fold] = decision.probabilities(held_out)
    return probabilities


def usefulness(trees: Trees) -> dict[str, float]:
    """How far each feature moves the trees' values in all, least first. Try deleting the first ones."""
    inner = trees.feature.shape[1]
    moves = abs(trees.value[:, 1::2] - trees.value[:, 2::2]) * np.isfinite(trees.threshold)
    shares = 0.5 ** np.log2(np.arange(inner) + 1).astype(int)  # a deeper node meets fewer candidates
    totals = np.bincount(trees.feature.ravel(), (moves * shares).ravel(), len(trees.names))
    return dict(sorted(zip(trees.names.tolist(), totals.tolist(), strict=True), key=lambda pair: pair[1]))
