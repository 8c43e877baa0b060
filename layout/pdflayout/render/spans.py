"""Find what Markdown marks up inside a line: formulas, footnote marks, links and code.

    Call open() as Smith¹ does     becomes the line     Call _ as Smith_ does
                                   with the spans       code "open()", note "¹"

Each _ is PLACE. While the line is joined over pages, cut, emphasised and escaped, that one character stands
for the span, so no markup is ever cut or escaped, and no text of the PDF can pass for markup.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from unicodedata import normalize

import numpy as np

from pdflayout.base.arrays import where
from pdflayout.base.content import Font
from pdflayout.geometry.model import WordBox
from pdflayout.records import Cell, Link
from pdflayout.structure.links import PlacedLink
from pdflayout.structure.passages import PLACE, Passage, Span, WordInText
from pdflayout.text.joining import has_address
from pdflayout.text.markers import NOTE_SIGNS
from pdflayout.text.patterns import pattern
from pdflayout.text.raising import RAISED_LETTERS
from pdflayout.text.sentences import ends_in_hyphen

# Fixed-pitch words are code only in a block with this many proportional words, so not on a typewritten page.
ORDINARY_WORDS = 2

_SCHEMES = ("http://", "https://", "mailto:")
_RAISED = f"(?:[¹²³⁰⁴-⁹]{{1,3}}|[{RAISED_LETTERS}])"
_SIGNS = f"[{NOTE_SIGNS}]{{1,3}}"
# The mark that opens a note: "¹See", "(a) See", "12. See", "* See", but not "1.5 million" or "a note".
_NOTE_OPENING = pattern(
    rf"(?:[(⁽](\w{{1,3}})[)⁾]|({_RAISED}|{_SIGNS})⁾?|([0-9]{{1,3}}+)(?![-–.,]?\d)[.)]?|([a-z])[.)])"
    r" ?(?=\S)"
)
# A mark in the text follows a word, a year or punctuation, or is in brackets. Those of x² and 10³ do not.
_LETTER = rf"[^\W\d_¹²³⁰⁴-⁹{RAISED_LETTERS}]"
_NOTE_REFERENCE = pattern(
    rf"(?:(?:{_LETTER}{{3}}|[\u3040-\ud7af]|\b(?:19|20)\d\d|%)[)\]]?"
    r"|[^\s¹²³⁰⁴-⁹][.,;:!?”’\"»。、，]{1,3}\)?|(?= ?⁽))"
    rf"( ?⁽{_RAISED}⁾| ?{_RAISED}⁾?|{_SIGNS})"
    rf"(?![0-9¹²³⁰⁴-⁹{RAISED_LETTERS}A-Za-z{NOTE_SIGNS}]|[,–-]{_RAISED})"
)
_ANY_MARK = pattern(f"[¹²³⁰⁴-⁹{RAISED_LETTERS}{NOTE_SIGNS}]")  # far quicker to find

LinkedParts = dict[tuple[float, float], list[tuple[int, int, str]]]


def hold(text: str, emphasis: bytes, spans: Sequence[Span]) -> tuple[str, bytes, list[Span]]:
    """Replace each span by PLACE, in the text and its emphasis. Of overlapping spans, the first is kept."""
    if not spans:
        return text, emphasis, []
    is_taken, kept = bytearray(len(text)), []
    for span in spans:
        if text.startswith(span.text, span.start) and not any(is_taken[span.start : span.stop]):
            is_taken[span.start : span.stop] = b"\1" * len(span.text)
            kept.append(span)
    kept.sort(key=lambda span: span.start)
    starts, stops = [0, *(span.stop for span in kept)], [*(span.start for span in kept), len(text)]
    between = list(zip(starts, stops, strict=True))
    # Each PLACE has the emphasis of the first character that it stands for.
    marks = b"".join(emphasis[start : stop + 1] for start, stop in between)
    return PLACE.join(text[start:stop] for start, stop in between), marks, kept


def code_spans(text: str, words: Sequence[WordInText]) -> Iterator[Span]:
    """The runs of fixed-pitch words among ordinary ones. The Latin letters of a Chinese font do not count."""
    if len([word for word, _, _ in words if not word.pitch and word.text.isalpha()]) < ORDINARY_WORDS:
        return
    cjk_fonts = {word.font for word, _, _ in words if not word.text.isascii() and max(word.text) >= "\u2e80"}
    for run in _runs_of_code(words, cjk_fonts):
        first = run[0].word
        start = run[0].start + (first.text[0] in '("‘“' and _has_ordinary_sign(first))
        code = text[start : run[-1].stop]
        if run[-1].word.text.strip("."):  # The dot of "make -C ." is an argument.
            code = code.rstrip(".,;:”’⁰¹²³⁴⁵⁶⁷⁸⁹")
        code = code.removesuffix(")") if code.count(")") > code.count("(") else code
        code = code.removesuffix('"') if code.count('"') % 2 else code
        if re.search("[A-Za-z]", code) and "`" not in code and not has_address(code):
            yield Span("code", start, code)


def _has_ordinary_sign(word: WordBox) -> bool:
    """Whether a fixed-pitch word is too narrow for its length, as with a comma in a proportional font."""
    return len(word.text) * word.pitch - (word.x1 - word.x0) > word.pitch / 4


def _runs_of_code(words: Sequence[WordInText], cjk_fonts: Container[Font]) -> Iterator[list[WordInText]]:
    """The runs of fixed-pitch words. A comma or a full stop in a proportional font ends a run."""
    run: list[WordInText] = []
    for each in words:
        word = each.word
        is_code = word.pitch > 0 and word.font not in cjk_fonts
        if is_code:
            run.append(each)
        if run and (not is_code or (word.text[-1] in ".,;:" and _has_ordinary_sign(word))):
            yield run
            run = []
    if run:
        yield run


def linked_parts(links: Iterable[PlacedLink]) -> LinkedParts:
    """By the place of each linked word: where in its text each link starts and stops, and the address."""
    parts: LinkedParts = defaultdict(list)
    for link, words, _ in links:
        for _, word, start, stop in words if _is_safe(link) else ():
            parts[_place(word)].append((start, stop, link.uri or ""))
    return parts


def link_spans(text: str, emphasis: bytes, words: Sequence[WordInText], parts: LinkedParts) -> list[Span]:
    """The links in a text. Adjacent words with one address and emphasis are one link, even across lines."""
    spans: list[Span] = []
    for word, at, end in words:
        for start, stop, uri in parts.get(_place(word), ()):
            start, stop, last = at + start, min(at + stop, end), spans[-1] if spans else None
            is_next = last and last.target == uri and text[last.stop : start] in ("", " ")
            if last and is_next and (not emphasis or emphasis[last.start] == emphasis[start]):
                start = spans.pop().start
            if start < stop:
                spans.append(Span("link", start, text[start:stop], uri))
    # A word that goes on overleaf has to stay text, for its hyphen to be judged.
    return [span for span in spans if span.stop < len(text) or not ends_in_hyphen(text)]


def add_cell_links(passage: Passage, cells: Sequence[Cell], links: Iterable[PlacedLink]) -> None:
    x0, x1, top, bottom = np.array([cell[6:] for cell in cells]).reshape(-1, 4).T
    for link in filter(_is_safe, (placed.link for placed in links)):
        x, y = (link.x0 + link.x1) / 2, (link.top + link.bottom) / 2
        for cell in (cells[at] for at in where((x0 < x) & (x < x1) & (top < y) & (y < bottom))):
            if link.text and (start := cell.text.find(link.text)) >= 0:
                spans = passage.cell_spans.setdefault((cell.x0, cell.top), [])
                spans.append(Span("link", start, link.text, link.uri or ""))


def add_notes(passages: Sequence[Passage]) -> None:
    """Link each of a page's footnotes to its mark in the text before it.

    A note stays unlinked if its number or letter occurs twice, since one may be an exponent or a citation.
    """
    if not any(passage.role == "footnote" for passage in passages):
        return
    references: dict[str, list[tuple[list[Span], Span]]] = defaultdict(list)
    for passage in passages:
        if passage.role == "footnote" and (opening := _NOTE_OPENING.match(passage.lines[0])):
            note = Span("note", 0, opening[0], _plain_mark(opening[opening.lastindex or 0]), passage.page)
            found = references.pop(note.target, [])
            if len(found) == 1 or (found and not any(span.text.strip().isalnum() for _, span in found)):
                passage.note = note
                for spans, span in found:
                    spans.append(span)
        elif passage.role != "furniture":
            for text, spans in _texts(passage):
                for mark in _NOTE_REFERENCE.finditer(text) if _ANY_MARK.search(text) else ():
                    span = Span("note", mark.start(1), mark[1], _plain_mark(mark[1]), passage.page)
                    references[span.target].append((spans, span))


def _texts(passage: Passage) -> Iterator[tuple[str, list[Span]]]:
    """The texts of a passage that can have spans, each with the list to which its spans are added."""
    for cell in passage.table.cells if passage.table else ():
        yield cell.text, passage.cell_spans.setdefault((cell.x0, cell.top), [])
    if passage.form in ("wrapped", "separate"):
        yield "\n".join(passage.lines), passage.spans


def _plain_mark(mark: str) -> str:
    return normalize("NFKC", mark).strip(" ()").replace("∗", "*")


def _is_safe(link: Link) -> bool:
    return (link.uri or "").lower().startswith(_SCHEMES)


def _place(word: WordBox) -> tuple[float, float]:
    return word.x0, word.baseline
