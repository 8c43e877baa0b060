"""Captions, and the other labels that stand around a table or a figure."""

from typing import Literal

from pdflayout.text import languages
from pdflayout.text.patterns import pattern
from pdflayout.text.sentences import leaves_bracket_open, starts_in_lower_case

CaptionKind = Literal["table", "figure", "other"]

_KINDS: dict[str, CaptionKind] = {
    **dict.fromkeys(languages.TABLE_WORDS, "table"),
    **dict.fromkeys(languages.FIGURE_WORDS, "figure"),
    **dict.fromkeys(languages.OTHER_CAPTION_WORDS, "other"),
}
_OPENINGS = frozenset(word[:2] for word in (*_KINDS, *languages.CONTINUED_WORDS))
# "Table 2", "Fig. S3b", "TABLE IV", "Tabelle 4.1", "表1"
_WORD_AND_NUMBER = pattern(
    r"([^\W\d_]{1,12})\.? ?(?:[A-Z]{0,3}[-–.]? ?\d+|[IVX]+\b|[A-Z](?=[.:]))(?:[.–-]\d+)*[a-z]?"
)
_BEFORE_COLON = pattern(r"[(（]?([^\W\d_]+(?: [^\W\d_]+)?) ?(?:\d{0,2}[:.：）]|to )")
_WORD = pattern(r"[^\W\d_]+(?:['’.][^\W\d_]+)?")


def caption_kind(line: str) -> CaptionKind | None:
    """What "Table 1: Ponds" or "Fig. 2 A wheel" is the caption of. "Table 1 gives the yield" is none."""
    initial = line[:1]
    if initial.islower() or (line[:2].lower() not in _OPENINGS and initial not in _OPENINGS):
        return None  # Nearly every line fails this quick test.
    first, _, rest = line.partition(" ")
    if first.istitle() and first.lower() in languages.CONTINUED_WORDS:
        return caption_kind(rest[:1].upper() + rest[1:])
    match = _WORD_AND_NUMBER.match(line)
    if not (match and (kind := _KINDS.get(match[1].lower()))):
        return None
    rest = line[match.end() :].lstrip()
    is_panel = rest[1:2] in " ,–)" or rest[:1] + rest[2:3] == "()"  # "Fig. 2 a Wheel. b Axle"
    is_sentence = rest.startswith((",", ")")) or (starts_in_lower_case(rest) and not is_panel)
    return None if is_sentence and not (rest.count(" ") < 2 and says_continued(rest)) else kind


def caption_label(line: str) -> str:
    """The "Table 2" with which a caption starts, or nothing."""
    match = _WORD_AND_NUMBER.match(line)
    return match[0] if match and caption_kind(line) else ""


def starts_source_note(line: str) -> bool:
    """Whether the line starts with "Source:", "Notes." or the like."""
    match = _BEFORE_COLON.match(line)
    return match is not None and match[1].lower() in languages.NOTE_WORDS


def says_continued(line: str) -> bool:
    """Whether the line says that a table goes on from an earlier page, as "Tolls (continued)" does.

    The word must open the line, end a clause, be in brackets or come before a word such as "page". That in
    "Traffic continued to grow" does none of these.
    """
    for word in _WORD.finditer(line := line.lower()):
        if word[0] in languages.CONTINUED_WORDS:
            before, after = line[: word.start()], line[word.end() :]
            is_of_page = not languages.PAGE_WORDS.isdisjoint(_WORD.findall(after))
            if not (before and after.lstrip()[:1].isalpha()) or leaves_bracket_open(before) or is_of_page:
                return True
    return False
