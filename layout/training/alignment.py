"""Find which words of a page a labelled table holds. Labels give text, and no boxes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from pdflayout.base.content import Box, Mask
from pdflayout.geometry.model import Row, WordBox, enclose
from training.table_scores import Grid, plain

SEEDS = 8  # rare words, from each of which a box is grown


class Place(NamedTuple):
    box: Box  # around the middles of its words
    words: frozenset[int]  # by their order, and without those that have no letter or digit
    error: float  # the share of letters by which the box and the label differ


class LabelledTable(NamedTuple):
    grid: Grid
    header_rows: int | None  # where the label says
    part: int  # of its page
    place: Place | None
    rows: list[Row]  # as printed; none if the label does not match the page
    cells: dict[int, tuple[int, int]]  # the row and column of each word, by its order


def find_place(grid: Grid, words: Sequence[WordBox]) -> Place | None:
    """The box whose words are most nearly those of the label."""
    cells = [plain(cell) for row in grid for cell in row]
    label = " ".join(cells)
    words = [word for word in words if plain(word.text)]
    texts = [plain(word.text) for word in words]
    whole = Counter(plain(word) for row in grid for cell in row for word in cell.split())
    room = {text: whole[text] or label.count(text) for text in set(texts)}
    on_page = Counter(texts)
    seeds = sorted(
        (n for n, text in enumerate(texts) if room[text]), key=lambda n: _rarity(texts[n], on_page, room)
    )
    if not seeds:
        return None
    points = np.array([((word.x0 + word.x1) / 2, word.baseline - word.size / 3) for word in words])
    wanted = Counter("".join(cells))
    places = []
    for mask in (mask for seed in seeds[:SEEDS] for mask in _grown(seed, points, texts, room)):
        inside, error = _trimmed(mask.nonzero()[0].tolist(), points, texts, wanted)
        box = enclose((x, y, x, y) for x, y in points[inside].tolist())
        places.append(Place(box, frozenset(words[n].order for n in inside), error / wanted.total()))
        if not error and on_page[texts[seeds[0]]] <= room[texts[seeds[0]]]:
            break
    return min(
        places, key=lambda place: (place.error, place.box[2] - place.box[0] + place.box[3] - place.box[1])
    )


def _trimmed(
    inside: list[int], points: np.ndarray, texts: list[str], wanted: Counter[str]
) -> tuple[list[int], int]:
    """The words less those at an edge that the label has no letters for, and how many letters still differ.

    A short word beside the table, such as "in" or a page's number, is a part of some cell's text by chance.
    """
    surplus = Counter("".join(texts[n] for n in inside))
    surplus.subtract(wanted)
    for axis, sign in [*product((0, 1), (1, -1))] * 2:
        order = sorted(inside, key=lambda n: sign * points[n, axis])
        while len(order) > 1 and all(surplus[c] >= count for c, count in Counter(texts[order[-1]]).items()):
            surplus.subtract(texts[order.pop()])
        inside = order
    return inside, sum(map(abs, surplus.values()))


def _rarity(text: str, on_page: Counter[str], room: dict[str, int]) -> tuple[float, int]:
    return max(on_page[text] / room[text], 1), -len(text)


def _grown(seed: int, points: np.ndarray, texts: list[str], room: dict[str, int]) -> Iterator[Mask]:
    """Move each side of a box around one word to its best place, in turn, in several orders."""
    x, y = points[seed]
    width = np.ptp(points[:, 0])
    for reach, first in product((width, width / 6), (1, 3)):
        yield _settled(
            np.array([x - reach, y, x + reach, y]), (first, 4 - first, 0, 2) * 2, points, texts, room
        )


def _settled(
    box: np.ndarray, sides: Sequence[int], points: np.ndarray, texts: list[str], room: dict[str, int]
) -> Mask:
    for side in sides:
        axis, sign = side % 2, 1 if side > 1 else -1
        across, along = points[:, 1 - axis], sign * points[:, axis]
        within = (across >= box[1 - axis]) & (across <= box[3 - axis]) & (along >= sign * box[side - 2])
        order = within.nonzero()[0][along[within].argsort(kind="stable")]
        gains = np.cumsum(_gains([texts[n] for n in order.tolist()], room))
        # A side cannot stand between two words that are level.
        gains = np.where(np.diff(along[order], append=np.inf) > 0.5, gains, -np.inf)
        box[side] = sign * (along[order[gains.argmax()]] + 0.1)
    inside: Mask = np.minimum(points - box[:2], box[2:] - points).min(axis=1) >= 0
    return inside


def _gains(texts: list[str], room: dict[str, int]) -> list[int]:
    """A word gains its length while the label has room for it, and loses that afterwards."""
    left, gains = dict(room), []
    for text in texts:
        left[text] -= 1
        gains.append(len(text) if left[text] >= 0 else -len(text))
    return gains
