"""Tell code and pseudocode, whose lines and indents must be kept, from wrapped text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from pdflayout.base.evidence import BEYOND_CHANCE, FEW, MANY
from pdflayout.structure.spacing import EDGE_TOLERANCE, ENOUGH_LINES, PROSE_MEASURE
from pdflayout.structure.text_lines import TextLine
from pdflayout.text.joining import is_address
from pdflayout.text.patterns import pattern
from pdflayout.text.scripts import is_unspaced
from pdflayout.text.sentences import ends_sentence, runs_into

# Fixed-pitch text is code if more than this share of its characters are operators and the like.
CODE_SIGN_SHARE = 0.01
# In pseudocode at least this share of the lines change the indent or hold an operator, and at most this
# share end a sentence.
LISTING_SHARE = 0.3
# The ems that a typist may leave free at the end of a line, beyond the room for the next word.
TYPIST_SLACK = 2.0
# Fixed-pitch text is output in columns if it has more than this many split lines for each wrapped one.
SPLIT_PER_WRAPPED = 4

_CODE_SIGN = pattern(r"[={}<>_\\|#@\[\]]|\w\(|;$|::|(?<!\S)//|/\*|\*/|\s--?[a-z]|^\$ ", re.MULTILINE)
# A typist ends a clause with a semicolon, puts a remark in brackets, and makes a blank of underscores.
_TYPISTS_SIGN = pattern(r"(?<=[^\W\d_]{3}) ?;$|(?<!\S)\[[^\[\]=]* [^\[\]=]*\]|_{3,}", re.MULTILINE)
_FULL_STOP = pattern(r"(?<!\.)\.(?:\s|$)")  # but not the end of an ellipsis
_STATEMENT_SIGN = pattern(r"[←⟵→⟶{}]")
_STATEMENT_START = pattern(r"\| |(?:return|end)\b")
_STATEMENT_END = pattern(r"\b(?:do|then|else|end(?: \w+)?)$")

Setting = Literal["typeset", "typewritten", "listing", "unknown"]


def setting_of(lines: Sequence[TextLine]) -> Setting:
    """How a region's prose is printed, if there is enough to tell. In a listing, any prose is a comment."""
    typeset = [line for line in lines if not (line.is_fixed_pitch or (line.marker and _is_typed_item(line)))]
    if len([line for line in typeset if line.ems > PROSE_MEASURE]) >= ENOUGH_LINES:
        return "typeset"
    if len(lines) < ENOUGH_LINES or len(typeset) > FEW * len(lines):
        return "unknown"
    if sum(_has_code_signs(line.text, by_typist=True) for line in lines) > MANY * len(lines):
        return "listing"
    text = "\n".join(line.text for line in lines)
    sentences, wrapped = len(_FULL_STOP.findall(text)), _count_wrapped(lines)
    is_wrapped = wrapped >= BEYOND_CHANCE or (wrapped and sentences > MANY * len(lines))
    is_prose = sentences >= BEYOND_CHANCE and is_wrapped
    return "typewritten" if is_prose and not _has_code_signs(text, by_typist=True) else "unknown"


def _is_typed_item(line: TextLine) -> bool:
    """Whether the words after a marker have a fixed pitch. Chinese, fixed in any font, does not count."""
    return all(word.pitch and not is_unspaced(word.text[0]) for word in line.words[1:] or line.words)


def _has_columns(line: TextLine) -> bool:
    """Whether a wide gap parts the line, other than one that a typist leaves after a marker or a sentence."""
    return any(not ends_sentence(phrase.text) for phrase in line.row.phrases[bool(line.marker) : -1])


def is_typed_code(lines: Sequence[TextLine], setting: Setting) -> bool:
    """Whether the lines have a fixed pitch, and are not the prose of a typewriter.

    Among typeset prose, several such lines are a listing whatever they say. Among typewritten prose, a short
    line is a heading or an item, unless it starts in lower case as a command does.
    """
    if not _have_fixed_pitch(lines):
        return False
    text = "\n".join(line.text for line in lines)
    if is_address(" ".join(word.text for line in lines for word in line.words if word.pitch)):
        return False
    if setting == "listing" or (setting == "typeset" and len(lines) >= ENOUGH_LINES):
        return True
    is_data = sum(map(str.isdigit, text)) > sum(map(str.isalpha, text))
    is_short = max(line.ems for line in lines) < PROSE_MEASURE
    is_typed_text = setting == "typewritten" and (bool(lines[0].marker) or not text[0].islower())
    is_clause = setting == "typewritten" and (bool(lines[0].marker) or not text.endswith(";"))
    if _has_code_signs(text, is_clause) or is_data or (is_short and not is_typed_text):
        return True
    wrapped = _count_wrapped(lines)
    split = sum(map(_has_columns, lines))
    if split > (SPLIT_PER_WRAPPED * wrapped if wrapped else max(len(lines) / 2, 1)):
        return True  # Output in columns may have full stops, as in "Min. 3".
    return not (is_typed_text or _FULL_STOP.search(text) or wrapped >= ENOUGH_LINES - 1)


def _has_code_signs(text: str, by_typist: bool) -> bool:
    signs = _CODE_SIGN.findall(_TYPISTS_SIGN.sub("", text) if by_typist else text)
    return len(signs) > CODE_SIGN_SHARE * len(text)


def _have_fixed_pitch(lines: Sequence[TextLine]) -> bool:
    """Whether most lines have a fixed pitch, and the others start with a fixed-pitch "*" as comments do."""
    others = [line for line in lines if not line.is_fixed_pitch]
    are_comments = (line.words[0].pitch and line.text[0] == "*" for line in others)
    return 2 * len(others) < len(lines) and all(are_comments)


def _count_wrapped(lines: Sequence[TextLine]) -> int:
    """How many lines have a sentence that goes on below, with a word that had no room on them."""
    margin = max(line.end for line in lines)
    return sum(
        runs_into(line.text, below.text)
        for line, below in pairwise(lines)
        if len(line.words) > 1 and margin - line.end < below.first_word + TYPIST_SLACK * line.size
    )


@lru_cache(maxsize=64)  # a line is tested again for each of its neighbours
def is_statement(line: str) -> bool:
    """Whether a line has a sign or a keyword of pseudocode, as "x ← 1" and "if x > 0 then" do."""
    may_end_so = line.endswith(("do", "then", "else")) or "end" in line
    has_keyword = _STATEMENT_START.match(line) or (may_end_so and _STATEMENT_END.search(line))
    return bool(has_keyword or ":=" in line or _STATEMENT_SIGN.search(line))


def opens_block(line: str) -> bool:
    """Whether a line is like "while x > 0 do", after which pseudocode is indented."""
    return line.endswith((" do", " then")) and line.startswith(("while ", "for ", "if ", "else if "))


def closes_block(line: str) -> bool:
    return line in ("end", "else", "end if", "end for", "end while")


def is_pseudocode(lines: Sequence[TextLine]) -> bool:
    """Whether unwrapped lines in a text font are statements, such as "x ← 1", at changing indents."""
    if len(lines) < ENOUGH_LINES:
        return False
    shifts = [(below.start - line.start, line.end - below.end, line.size) for line, below in pairwise(lines)]
    # A shift is an indent only if the lines are neither centred nor right-aligned, which shifts starts too.
    indents = sum(min(map(abs, (start, end, start - end))) > EDGE_TOLERANCE * em for start, end, em in shifts)
    sentences = sum(line.text.endswith((".", "?", "!", "”", '"')) for line in lines)
    statements = sum(is_statement(line.text) for line in lines)
    return statements > 1 and sentences < LISTING_SHARE * len(lines) <= indents + statements / 2
