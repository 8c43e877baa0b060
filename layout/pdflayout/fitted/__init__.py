"""Run a fitted decision: weigh the named features of each candidate, and give its probability.

The code proposes readings of a page and measures them, as in `{"gap_above": 2.4, "is_bold": True}`. A
decision's weights are a few hundred shallow trees whose leaves add up to the logarithm of the odds. They
stand beside this file, under the decision's name, and `make fit` writes them.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import repeat
from pathlib import Path
from struct import Struct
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
    value: NDArray[np.float16]  # for each tree and node, the mean of the leaves under it


class _Forest:
    """Trees laid out so that a few array operations take all candidates down one level of all trees.

    A level has the nodes of every tree side by side, and its node n has the children 2n and 2n + 1.
    """

    def __init__(self, trees: Trees) -> None:
        self.trees = trees
        self._names: list[str] = trees.names.tolist()
        inner = trees.feature.shape[1]
        spans = [slice(2**level - 1, 2 ** (level + 1) - 1) for level in range(inner.bit_length())]
        self._levels = [
            (trees.feature[:, span].astype(np.intp).ravel(), trees.threshold[:, span].ravel())
            for span in spans
        ]
        self._first_children = np.arange(0, 2 * len(trees.feature), 2)
        self._leaves = trees.value[:, inner:].ravel()

    def values(self, candidates: Sequence[Features]) -> Floats:
        """What each tree says about each candidate."""
        return self._leaves.take(self._descend(candidates)).astype(float)

    def path(self, candidate: Features) -> Indices:
        """For each level from the root down, the node that a candidate reaches in each of `trees`."""
        depth = len(self._levels)
        leaf = self._descend([candidate]) % 2**depth
        return np.concatenate([2**level - 1 + (leaf >> depth - level) for level in range(depth + 1)])

    def _descend(self, candidates: Sequence[Features]) -> Indices:
        """The leaf that each candidate reaches in each tree."""
        matrix = feature_matrix(candidates, self._names)
        rows = np.arange(len(matrix))[:, None] * matrix.shape[1]
        feature, threshold = self._levels[0]
        node: Indices = self._first_children + (matrix.take(feature, axis=1) > threshold)
        for feature, threshold in self._levels[1:]:
            exceeds = matrix.take(feature.take(node) + rows) > threshold.take(node)
            node += node
            node += exceeds
        return node


class Reason(NamedTuple):
    feature: str
    value: float
    weight: float  # what it adds to the logarithm of the odds


class Decision:
    """One kind of choice. Its weights are read when it is first asked."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.path = Path(__file__).with_name(f"{name}.npy")
        self._forest: _Forest | None = None

    @cached_property
    def trees(self) -> Trees:
        record = np.load(self.path, allow_pickle=False)
        return Trees(*(record[field] for field in Trees._fields))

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
        path = self._laid_out().path(candidate)
        tree = np.arange(len(trees.value))
        if len(trees.classes) > 2:
            tree = tree[choice :: len(trees.classes)]
        moves = np.diff(trees.value[tree, path[:, tree]].astype(np.float32), axis=0)
        weights = np.bincount(trees.feature[tree, path[:-1, tree]].ravel(), moves.ravel(), len(trees.names))
        weights *= -1 if len(trees.classes) == 2 and choice == 0 else 1
        strongest = (-abs(weights)).argsort(kind="stable")[:count]
        return [
            Reason(name, float(candidate.get(name, 0)), weight)
            for name, weight in zip(trees.names[strongest].tolist(), weights[strongest].tolist(), strict=True)
        ]

    def _laid_out(self) -> _Forest:
        """Fitting assigns other `trees` for each fold."""
        if self._forest is None or self._forest.trees is not self.trees:
            self._forest = _Forest(self.trees)
        return self._forest

    def _scores(self, candidates: Sequence[Features]) -> Floats:
        forest, count = self._laid_out(), len(self.trees.classes)
        scores = np.zeros((len(candidates), count))
        for start in range(0, len(candidates), BATCH):
            values = forest.values(candidates[start : start + BATCH])
            if count == 2:
                scores[start : start + BATCH, 1] = values.sum(axis=1)
            else:
                scores[start : start + BATCH] = values.reshape(len(values), -1, count).sum(axis=1)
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


@lru_cache
def prefixed(prefix: str, *names: str) -> tuple[str, ...]:
    """The names of features after a prefix. Every candidate has the same ones, so they are cached."""
    return tuple(f"{prefix}_{name}" for name in names)


def feature_matrix(candidates: Sequence[Features], names: Sequence[str]) -> NDArray[np.float32]:
    pack = Struct(f"{len(names)}d").pack  # quicker than np.array, which first looks at every item's type
    rows = b"".join([pack(*map(candidate.get, names, repeat(0.0))) for candidate in candidates])
    return np.frombuffer(rows).astype(np.float32).reshape(len(candidates), len(names))
