"""Run a fitted decision: weigh the named features of each candidate, and give its probability.

The code proposes readings of a page and measures them, as in `{"gap_above": 2.4, "is_bold": True}`. A
decision's weights are a few hundred shallow trees whose leaves add up to the logarithm of the odds. They
stand beside this file, under the decision's name, and `make fit` writes them.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdflayout.base.content import Floats, Indices

Features = Mapping[str, float]  # a feature that is left out counts as 0

BATCH = 512  # candidates that are weighed at once, which bounds the memory that a huge page takes


class Trees(NamedTuple):
    """Trees of one depth. Node n has the children 2n + 1 and, if its feature exceeds its threshold, 2n + 2.

    With two classes every tree speaks for the second. With more, the trees take the classes in turn.
    """

    classes: NDArray[np.str_]
    names: NDArray[np.str_]  # of the features
    feature: NDArray[np.int16]  # for each tree and inner node, an index into `names`
    threshold: NDArray[np.float32]
    value: NDArray[np.float32]  # for each tree and node, the mean of the leaves under it


class Reason(NamedTuple):
    feature: str
    value: float
    weight: float  # what it adds to the logarithm of the odds


class Decision:
    """One kind of choice. Its weights are read when it is first asked."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.path = Path(__file__).with_name(f"{name}.npz")

    @cached_property
    def trees(self) -> Trees:
        with np.load(self.path, allow_pickle=False) as arrays:
            return Trees(**arrays)

    @property
    def classes(self) -> list[str]:
        return list(map(str, self.trees.classes))

    def odds(self, candidates: Sequence[Features]) -> list[float]:
        """For a decision between no and yes, the logarithm of each candidate's odds for yes."""
        return self._scores(candidates)[:, 1].tolist() if candidates else []

    def probabilities(self, candidates: Sequence[Features]) -> Floats:
        """A row for each candidate, with the probability of each of `classes`."""
        scores = self._scores(candidates)
        shares = np.exp(scores - scores.max(axis=1, keepdims=True))
        probabilities: Floats = shares / shares.sum(axis=1, keepdims=True)
        return probabilities

    def closest_call(
        self, claim: str, candidates: Sequence[Features], odds: Sequence[float]
    ) -> "list[Choice]":
        """Of some choices between no and yes, the least sure one, if there are any."""
        closest = sorted(range(len(odds)), key=lambda at: abs(odds[at]))[:1]
        return [
            Choice(claim, probability(abs(odds[at])), self, candidates[at], odds[at] > 0) for at in closest
        ]

    def reasons(self, candidate: Features, choice: int = 1, count: int = 3) -> list[Reason]:
        """The features that do most for or against a class, by how far each moves the trees' values."""
        trees = self.trees
        path = np.concatenate(_descend(trees, feature_matrix([candidate], trees.names.tolist())))
        tree = np.arange(len(trees.value))
        if len(trees.classes) > 2:
            tree = tree[choice :: len(trees.classes)]
        moves = np.diff(trees.value[tree, path[:, tree]], axis=0)
        weights = np.bincount(trees.feature[tree, path[:-1, tree]].ravel(), moves.ravel(), len(trees.names))
        weights *= -1 if len(trees.classes) == 2 and choice == 0 else 1
        strongest = (-abs(weights)).argsort(kind="stable")[:count]
        return [
            Reason(name, float(candidate.get(name, 0)), weight)
            for name, weight in zip(trees.names[strongest].tolist(), weights[strongest].tolist(), strict=True)
        ]

    def _scores(self, candidates: Sequence[Features]) -> Floats:
        trees = self.trees
        names, count = trees.names.tolist(), len(trees.classes)
        firsts = np.arange(0, trees.value.size, trees.value.shape[1])
        scores = np.zeros((len(candidates), count))
        for start in range(0, len(candidates), BATCH):
            matrix = feature_matrix(candidates[start : start + BATCH], names)
            leaves = trees.value.take(firsts + _descend(trees, matrix)[-1])
            sums = leaves.reshape(len(matrix), -1, count if count > 2 else 1).sum(axis=1, dtype=float)
            scores[start : start + BATCH, count - sums.shape[1] :] = sums
        return scores


class Choice(NamedTuple):
    """A choice that was made, kept so that it can be explained or doubted."""

    claim: str  # such as "it ends with its last line"
    probability: float
    decision: Decision
    features: Features
    answer: int  # the class that was chosen
    denies: bool = False  # the claim is that the class is any but `answer`

    def reasons(self) -> list[Reason]:
        reasons = self.decision.reasons(self.features, self.answer)
        return [reason._replace(weight=-reason.weight) for reason in reasons] if self.denies else reasons


def probability(odds: float) -> float:
    """The probability for the logarithm of some odds: 0.5 for 0, and 0.88 for 2."""
    return 0.5 + 0.5 * math.tanh(odds / 2)


def feature_matrix(candidates: Sequence[Features], names: Sequence[str]) -> NDArray[np.float32]:
    rows = [list(map(candidate.get, names, repeat(0))) for candidate in candidates]
    return np.array(rows, np.float32).reshape(len(rows), len(names))


def _descend(trees: Trees, matrix: NDArray[np.float32]) -> list[Indices]:
    """For each level from the root down, the node that each candidate reaches in each tree."""
    count, inner = trees.feature.shape
    firsts, rows = np.arange(0, count * inner, inner), np.arange(len(matrix))[:, None] * matrix.shape[1]
    levels = [np.zeros((len(matrix), count), np.intp)]
    for _ in range(inner.bit_length()):
        at = firsts + levels[-1]
        exceeds = matrix.take(rows + trees.feature.take(at)) > trees.threshold.take(at)
        levels.append(2 * levels[-1] + 1 + exceeds)
    return levels
