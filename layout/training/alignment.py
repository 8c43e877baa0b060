"""Find which words of a page a labelled table holds. Labels give text, and no boxes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from pdflayout.base.content import Box, Mask
from pdflayout.base.measures import WORD_SPACE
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


def find_cells(grid: Grid, rows: Sequence[Row]) -> dict[int, tuple[int, int]]:
    """The row and column of each word, by its order. A word whose cell cannot be spelt out is left out.

    The cells are taken in order, and each gets the highest free words that spell it.
    """
    free = [
        [
            _Word(plain(w.text), w, w is p.words[0], w is p.words[-1])
            for p in row.phrases
            for w in p.words
            if plain(w.text)
        ]
        for row in rows
    ]
    cells = {}
    for row, texts in enumerate(grid):
        for column, text in enumerate(map(plain, texts)):
            chains = islice(_chains(text, free), MAX_CHAINS) if text else ()
            for line, word in min(chains, key=_raggedness, default=()):
                free[line].remove(word)
                cells[word.box.order] = row, column
    return cells


MAX_CHAINS = 6  # of words that spell a cell, among which the best is chosen
MAX_SKIPPED = 4  # lines of other cells between two lines of one


class _Word(NamedTuple):
    text: str
    box: WordBox
    starts_phrase: bool
    ends_phrase: bool


_Chain = list[tuple[int, _Word]]  # words with their lines


def _raggedness(chain: _Chain) -> int:
    """A cell is more likely a whole phrase a few lines down than some words within a phrase."""
    return chain[0][0] + MAX_SKIPPED * (2 - chain[0][1].starts_phrase - chain[-1][1].ends_phrase)


def _chains(text: str, free: list[list[_Word]]) -> Iterator[_Chain]:
    for line, words in enumerate(free):
        for at, word in enumerate(words):
            if text.startswith(word.text) and (chain := _spelt(text, free, line, at)):
                yield chain


def _spelt(text: str, free: list[list[_Word]], line: int, at: int) -> _Chain:
    """The words that spell a text from one on: along its line, and then on the lines under it."""
    run: _Chain = []
    for word in free[line][at:]:
        is_set_off = (
            run and word.starts_phrase and word.box.x0 - run[-1][1].box.x1 > WORD_SPACE * word.box.size
        )
        if not text.startswith(word.text) or (is_set_off and _under(text, free, run, 0.3)):
            break
        run.append((line, word))
        text = text.removeprefix(word.text)
    if not text:
        return run
    start = _under(text, free, run, 1 if len(text) < 6 else 12)
    rest = _spelt(text, free, *start) if start else []
    return run + rest if rest else []


def _under(text: str, free: list[list[_Word]], run: _Chain, reach: float) -> tuple[int, int] | None:
    """The line and place of the nearest word that goes on with the text, within so many ems of a run."""
    line, first, last = run[0][0], run[0][1].box, run[-1][1].box
    for below in range(line + 1, min(line + MAX_SKIPPED + 2, len(free))):
        gaps = [
            (max(word.box.x0 - last.x1, first.x0 - word.box.x1, 0) + abs(word.box.x0 - first.x0) / 100, at)
            for at, word in enumerate(free[below])
            if text.startswith(word.text) and (word.starts_phrase or word.box.x0 < last.x1)
        ]
        near = [(gap, at) for gap, at in gaps if gap < first.size * reach]
        if near:
            return below, min(near)[1]
    return None
