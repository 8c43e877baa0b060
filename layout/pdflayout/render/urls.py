"""Add each link's address to a page's text, in brackets, as pdftotext's -urls does."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, zip_longest
from typing import Any

from pdflayout.base.content import Box
from pdflayout.options import Options
from pdflayout.structure.analysis import Analysis
from pdflayout.structure.links import links_of
from pdflayout.structure.passages import Passage
from pdflayout.text.spelling import respell


def with_urls(body: Any, page: Analysis, options: Options) -> Any:
    """What a text mode wrote of a page, with the addresses. The layout mode has put them in already."""
    if options.mode == "raw":
        return _add_to_drawn_text(body, page)
    if options.mode == "flow":
        _add_to_passages(body.passages, page, options.keep_lines)
    return body


def urls_by_row(page: Analysis) -> dict[Box, str]:
    """What to write after each row on which a link ends, by the row's box."""
    notes: dict[Box, str] = defaultdict(str)
    for link, words, _ in links_of(page):
        if link.uri and words:
            notes[words[-1].row.box] += f" [{link.uri}]"
    return notes


def _add_to_drawn_text(text: str, page: Analysis) -> str:
    """Each address follows the link's last word."""
    glyphs = page.content.glyphs.code.tolist()
    letters = list(accumulate(_letters(respell(chr(code), page.spelling)) for code in glyphs))
    links = links_of(page)
    notes = [(letters[last], f" [{link.uri}]") for link, _, last in links if link.uri and last is not None]
    return _with_notes([text], notes, " \n")[0]


def _add_to_passages(passages: Sequence[Passage], page: Analysis, keeps_lines: bool) -> None:
    """Each address follows the last word of the printed line on which the link ends."""
    count, level = 0, defaultdict(list)  # the rows on each baseline, with the count of letters at their ends
    for block in page.blocks:
        for row, line in zip_longest(block.rows[: len(block.lines)], block.lines):
            count += _letters(line)
            level[row.baseline if row else None].append((row, count))
    notes = []
    for link, words, _ in links_of(page):
        if link.uri and words:
            last = words[-1].row
            ends = (end for row, end in level[last.baseline] if row.x0 < last.x1 <= row.x1)
            notes.append((next(ends, count), f" [{link.uri}]"))
    texts = [line for passage in passages for line in passage.lines]
    lines = iter(_with_notes(texts, notes, "" if keeps_lines else " "))
    for passage in passages:
        passage.lines = [next(lines) for _ in passage.lines]


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def _with_notes(texts: Iterable[str], notes: list[tuple[int, str]], stops: str) -> list[str]:
    """Put each note at the first of `stops`, or the end of the text, after so many letters and digits.

    Writers add and drop spaces and hyphens, but keep the letters, so their count marks a place.
    """
    due, count, results = sorted(notes, key=lambda note: note[0])[::-1], 0, []
    for text in texts:
        pieces = []
        for char in (*text, ""):
            while char in stops and due and due[-1][0] <= count:
                pieces.append(due.pop()[1])
            pieces.append(char)
            count += char.isalnum()
        results.append("".join(pieces))
    if results:  # No address is lost if a writer has dropped some letters.
        results[-1] += "".join(note for _, note in reversed(due))
    return results
