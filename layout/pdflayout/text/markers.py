"""The bullets and numbers of list items, and the marks of footnotes."""

import unicodedata
from functools import lru_cache
from itertools import pairwise

from pdflayout.text.patterns import pattern
from pdflayout.text.raising import RAISED_LETTERS
from pdflayout.text.widths import display_width

NOTE_SIGNS = "*∗†‡§¶"
LONGEST_MARKER = 10  # characters, as in [Smi2001a]

NEVER_BULLETS = "=+<≈≤≥×±©®$€£#%&([\"“‘'.,:;|†‡§¶"
BALLOT_BOXES = "☐☑☒🗹🗷"  # These always state a choice, and are never mere bullets.
EMPTY_MARKS = "☐□◻❏❐❑❒○◯❍"
CHOSEN_MARKS = "☑☒🗹🗷⊠■◼●◉⦿✓✔✗✘"

# The letters by which lists count in other scripts, each in its order.
COUNTING_LETTERS = (
    "αβγδεζηθικλμ"  # Greek
    "абвгдежзиклм"  # Russian
    "אבגדהוזחטי"  # Hebrew
    "ⅰⅱⅲⅳⅴⅵⅶⅷⅸⅹ"  # Roman numerals as single characters
    "가나다라마바사아자차카타파하"  # Korean
    "アイウエオカキクケコ"  # Japanese
)

_BULLET = f"[•◦█▪▫◆◇♦►▶▸‣⁃➢➤❖・{EMPTY_MARKS}{CHOSEN_MARKS}\ue000-\uf8ff]"
_SIGN = "[·∙∗*–—\ufffd-]"  # bullets that formulas and sentences have too
# A bracket that opens must close: "(p. 12)" has no marker.
_ENUMERATOR = r"\[\w{1,8}\]|(?:\((?!\w+\.(?!\))))?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4})(?:\.\)|[.)])"
_IS_BULLET = pattern(_BULLET)
_IS_MARKER = pattern(f"{_BULLET}|{_SIGN}|{_ENUMERATOR}")
# These are markers too if a tab follows, as in "II.", "1/", "(aa)", "（一）", "가." and "ア".
_TABBED_MARKER = pattern(
    rf"\(?(?:[IVX]{{2,4}}|[{COUNTING_LETTERS}])[.)]|\d\d?(?:/|\.-)|\((?:([a-z])\1)\)|（\w{{1,3}}）|[ア-コ]"
)
_STARTS_ITEM = pattern(f"{_BULLET} ?|(?:{_SIGN}|{_ENUMERATOR}) ")
# Half-width kana such as "ｴ" are bullets that were read in a Japanese code page.
_RARER_MARKER = pattern(
    r"[−→⇒»➔➜➣✦★☞◊▷△▲▼⊙❯] (?=[^\W\d_]{2})|[ㅇｦ-ﾝ] |[①-⒛❶-❿➀-➓] ?(?=\w)|（\w{1,3}） ?"
    r"|\(?[IVX]{2,4}[.)] |[а-я]\) |\([一二三四五六七八九十]{1,3}\) ?"
    r"|\(?\d{1,2}[.)、．）](?=[\u3040-\ud7af])|\d{1,2}(?:[-–] |[.)])(?=[A-Z][a-z])|I\. (?=[A-Z][a-z]+ [a-z])"
)
# A sign, Word's letter o, a bare number or letter, or one with a dash or with no space after it.
_UNSURE_MARKER = pattern(
    r"(?:[^\w\s\"“‘«„'(\[{.,:;|$€£%=※]|o) (?=[\w“\"(])|[a-h] (?=[^\W\d_]{2})"
    r"|(?:\d\d?|[A-Za-z]|[IVX]{2,4})(?:\.\)?|/| ?[-–—]) (?=[^\W\d_])"
    r"|\d\d? (?=[^\W\d_a-z][^\W\d_A-Z]|[AI] [a-z])|\(?(?:\d\d?|[a-z])\.?\)(?=[^\W\d_]{2})"
    # As in "1.- Uno", "1° Un", "(aa) one", "가. 하나" and "–One". "-Wall" is an option, and keeps its hyphen.
    r"|\d\d?(?:\.-|\.?[°ºª](?:\.-?|\))?|）) ?(?=[^\W\d_][\w'’])|\((?:[a-z]{2}|[xvi]{5})\) "
    rf"|\(?[{COUNTING_LETTERS}][.)] (?=\w\w)|[ア-コ] (?=\w)"
    r"|[-－＊](?=[\u3040-\ud7af])|[–—](?=[A-Z][a-z])"
)
_ROMAN_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = [tens + ones for tens in ("", "x") for ones in _ROMAN_ONES]
_SUCCESSORS = {*pairwise(_ROMAN), *pairwise(COUNTING_LETTERS)}
_COUNTER = pattern(
    r"(?P<_1>[\d一二三四五六七八九十①-⒛❶-❿➀-➓]+)|(?P<i>[ivx]{2,})"
    rf"|(?P<a>[a-zа-я{COUNTING_LETTERS}]+)|(?P<A>[A-Z]+)"
)
# "J. Smith", "A. B. Jones", "C. Lee and" and "E. coli" start with an initial. Few lists get past H.
# "(555) 867-5309" is a telephone number.
_INITIAL = pattern(
    r"\(\d{3}\) \d{3}|[I-Z]\. |[A-H]\. (?:[a-z]|[A-Z]\.|[\w’'-]+(?:[,.;]| and [A-Z]\.| et al| [A-Z]\.| \())"
)
_NOTE_MARK = pattern(rf"\d{{1,3}}+(?![-–.,]?\d)|[¹²³⁰⁴-⁹]{{1,3}}|[{RAISED_LETTERS}]|[{NOTE_SIGNS}]+")
_NOTE_OPENING = pattern(r"[A-Z][a-z]|[AI] |“|https?:|www\.")


def is_bullet(word: str) -> bool:
    """Whether the word is a sign that can be nothing but a bullet."""
    return _IS_BULLET.fullmatch(word) is not None


def is_marker(word: str) -> bool:
    """Whether the word is a bullet, or a number such as "1.", "(a)" or "[12]"."""
    return _IS_MARKER.fullmatch(word) is not None


@lru_cache(maxsize=1024)
def may_be_marker(word: str) -> bool:
    """Whether a word that stands apart could be a marker. Symbol fonts make bullets of any sign or emoji."""
    is_sign = len(word) == 1 and word > "\x7f" and not word.islower() and not word.isupper()
    if is_sign and (display_width(word) == 1 or unicodedata.category(word) == "So"):
        return True
    return is_marker(word) or _TABBED_MARKER.fullmatch(word) is not None


def starts_with_word(line: str) -> bool:
    """Whether a line starts with two letters that are no Roman numeral, and so has no marker of any kind."""
    return line[:2].isalpha() and len(line) > 1 and line[0] not in "ivxIVX"


def opening_marker(line: str) -> str:
    """The marker with which a line starts as a list item does, with any space after it, or nothing."""
    match = _STARTS_ITEM.match(line)
    return match[0] if match and not _INITIAL.match(line) else ""


def item_marker(line: str) -> str:
    """A line's `opening_marker`, or a rarer one that is too unsure to shape a page's columns and tables."""
    match = _RARER_MARKER.match(line)
    return opening_marker(line) or (match[0] if match else "")


def unsure_marker(line: str) -> str:
    """What would be a line's marker, with any space after it, if the line had fellows in a list."""
    match = _UNSURE_MARKER.match(line)
    return match[0] if match else ""


def are_fellows(marker: str, following: str) -> bool:
    """Whether one marker follows another in a list: it is the same sign, or the next number or letter."""
    count, next_count = (text.strip("()./-–—）°ºª ").lower() for text in (marker, following))
    if not count.isalnum() or marker == "o ":
        return marker == following
    if count.isdecimal() and next_count.isdecimal():
        return int(count) + 1 == int(next_count)
    is_next_letter = next_count == chr(ord(count[0]) + 1) * len(count)  # "bb" follows "aa"
    return is_next_letter or (count, next_count) in _SUCCESSORS


@lru_cache(maxsize=1024)
def marker_kind(marker: str) -> str:
    """What the markers of one list have in common: "(1)" for "(12)", "a." for "c." and "i." for "iv."."""
    levelled = marker.rstrip().replace(" –", " -")  # A word processor turns some hyphens into dashes.
    return _COUNTER.sub(lambda counter: counter.lastgroup[-1], levelled)  # type: ignore[index]


def note_mark(text: str) -> str:
    """The number or the signs at the start of the text that could refer to a note, or nothing."""
    match = _NOTE_MARK.match(text)
    return match[0] if match else ""


def starts_note(line: str) -> bool:
    """Whether the line starts with a footnote's mark, which stands against its first word."""
    mark = _NOTE_MARK.match(line)
    return mark is not None and _NOTE_OPENING.match(line, mark.end()) is not None
