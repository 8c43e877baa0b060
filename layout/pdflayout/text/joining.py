"""Join printed lines, and judge the hyphens at their ends.

pregnan-/cies    pregnancies     nothing speaks for the hyphen
long-/term       long-term       the document writes it so elsewhere
GPT-/2           GPT-2           no word is broken before a digit
pre-/and post-   pre- and post-  the hyphen waits for a later word
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from pdflayout.options import Hyphens
from pdflayout.text.languages import CONJUNCTIONS, KOREAN_ENDINGS
from pdflayout.text.patterns import pattern
from pdflayout.text.scripts import IDEOGRAPHIC, is_hangul, is_unspaced
from pdflayout.text.sentences import ends_in_hyphen
from pdflayout.text.vocabulary import Vocabulary, folded

SOFT_HYPHEN = "\xad"
# Only this many characters at either side of a break are looked at, so that matching stays quick.
_CONTEXT = 200
# Halves that are words by themselves and have this many letters are seldom so by chance.
_TELLING_LENGTH = 4

_HEAD = pattern(r"(?<!\w)\w+$")
_TAIL = pattern(r"\w+")
_ADDRESS_START = pattern(r"\W*(www\.|https?:|doi:\S|10\.\d{4,}/)", re.IGNORECASE)
_INSIDE_ADDRESS = pattern(r"://|[\w)}]@|\w\.[a-z]{2,4}/", re.IGNORECASE)
_REST_OF_ADDRESS = pattern(r"[\w~%-]*[/_=?#]|[\w~%-]+\.\w|\w+-\w+-|\d{4}|(html?|pdf|php|com|org|net|edu)\b")
# Capitals with a digit, as in "INV-AB12", or groups of hexadecimal digits. No typesetter hyphenates those.
_CODE = pattern(r"(?=.*\d)\W*(?:[A-Z\d-]+|[a-f\d]{4,}(?:-[a-f\d]{4,})+)\W*")
# A full stop after these endings closes the sentence, unless small letters follow, as in ".com./au/".
_END_OF_ADDRESS = pattern(r"\w\.(?:com|org|net|edu|gov|html?|pdf)\.$")
_ENDINGS = ("s", "es", "d", "ed", "ing", "ly")
_PHRASE = pattern(r"\S+(?: \S+)*")
_INNER_SOFT_HYPHEN = pattern(r"(?<=[^\W\d])\xad(?=[^\W\d])")


class Joiner:
    """Joins lines under one choice of --remove-hyphens."""

    def __init__(self, remove: Hyphens, vocabulary: Vocabulary) -> None:
        self._remove = remove
        self._vocabulary = vocabulary

    def paragraph(self, lines: Sequence[str], spaced: Sequence[bool] = ()) -> str:
        """The lines as one. `spaced` says after which of them the file draws a space."""
        if len(lines) == 1:
            return self._without_soft_hyphens(lines[0])
        drawn = spaced if any(spaced[:-1]) else [None] * len(lines)
        parts: list[str] = []
        for (line, following), space in zip(pairwise(lines), drawn, strict=False):
            if parts and " " not in line and has_address(parts[-1][-_CONTEXT:].rpartition(" ")[2]):
                line = parts.pop() + line  # An address may fill several lines.
            parts.append(self._ending(line, following, space))
        return self._without_soft_hyphens("".join([*parts, lines[-1]]))

    def lines(self, lines: Sequence[str]) -> list[str]:
        """The lines as they are, except that one that ends in a broken word takes up the next."""
        groups: list[list[str]] = []
        for line in lines:
            if groups and self._takes_up_next(groups[-1][-1]):
                groups[-1].append(line)
            else:
                groups.append([line])
        return [self.paragraph(group) for group in groups]

    def for_end_of(self, text: str) -> "Joiner":
        """A joiner that can be pickled, and knows enough to join this text to its rest on another page."""
        head = _HEAD.search(text[-_CONTEXT:-1]) if ends_in_hyphen(text) else None
        return Joiner(self._remove, self._vocabulary.excerpt(folded(head[0])) if head else Vocabulary(list))

    def padded(self, line: str) -> str:
        """A line of a table or a listing without its soft hyphens, and with every cell still in its place."""
        if SOFT_HYPHEN in line:
            line = _PHRASE.sub(lambda cell: self._without_soft_hyphens(cell[0]).ljust(len(cell[0])), line)
        return line.rstrip()

    def _takes_up_next(self, line: str) -> bool:
        if self._remove == "soft":
            return line.endswith(SOFT_HYPHEN)
        return self._remove != "none" and ends_in_hyphen(line)

    def _ending(self, line: str, following: str, is_spaced: bool | None) -> str:
        """The line with what joins it to the following one."""
        if " " in line and line[-1].isalnum() and line[-1].isascii() and following[0].isascii():
            return line + " "  # Most lines end so, and none of the tests below applies to them.
        before, after = line[-_CONTEXT:].rpartition(" ")[2], following[:_CONTEXT]
        if is_hangul(before[-1]) and is_hangul(after[0]):
            if is_spaced is None:
                is_spaced = not _is_one_word(before, after, self._vocabulary)
            return line + " " * is_spaced
        if is_spaced and is_unspaced(before[-1]) and before[-1] < chr(IDEOGRAPHIC[0]):
            return line + " "  # Thai has spaces between its clauses
        if is_spaced and before[-1] == before[0] == "/" and not _REST_OF_ADDRESS.match(after):
            return line + " "  # a folder's name, as in "under /usr/share/ there are"
        if not ends_in_hyphen(line):
            return line if _runs_on(before, after) or _is_cut_word(line, after) else line + " "
        if self._drops(before, after):
            return line[:-1]
        # A hyphen that is kept before "and" waits for a later word, as in "short- and long term".
        return line + " " if _is_suspended(after) or after.startswith("and ") else line

    def _drops(self, before: str, after: str) -> bool:
        if self._remove in ("all", "none"):
            return self._remove == "all"
        if before.endswith(SOFT_HYPHEN):
            # Beside a digit it is a printed hyphen with the wrong code, as in "1990-/95".
            return not (before[-2:-1].isdecimal() or after[0].isdecimal())
        return self._remove == "auto" and not _belongs_to_word(before[:-1], after, self._vocabulary)

    def _without_soft_hyphens(self, text: str) -> str:
        if self._remove == "none" or SOFT_HYPHEN not in text:
            return text
        # Anywhere but inside a word it is a printed hyphen or minus with the wrong code, as in "1990-95".
        return _INNER_SOFT_HYPHEN.sub("", text).replace(SOFT_HYPHEN, "-")


def _runs_on(before: str, after: str) -> bool:
    """Whether a line that ends in the word `before`, with no hyphen, joins the next without a space."""
    if is_unspaced(before[-1]) or is_unspaced(after[0]):
        return True
    if before[-1] in "/.:_=?&#~@" and has_address(before):
        if _END_OF_ADDRESS.search(before) and not after[0].islower():
            return False
        return before[-1] in "_=&#~@" or bool(_REST_OF_ADDRESS.match(after))
    return len(before) > 1 and before[-1] in "—–/_" and before[-2].isalnum() and after[0].isalnum()


def _is_cut_word(line: str, after: str) -> bool:
    """Whether the line is the start of an English word that was too wide for its cell, as "Requir/ed" is."""
    if not (line.isascii() and line.isalpha() and len(line) >= _TELLING_LENGTH):
        return False
    from pdflayout.text.english import is_word

    tail = _TAIL.match(after)
    if not tail or _changes_case(line, tail[0]):
        return False
    return is_word((line + tail[0]).lower()) and not is_word(line.lower())


def _is_one_word(before: str, after: str, vocabulary: Vocabulary) -> bool:
    """Whether a Korean line breaks inside a word, which it may do without a hyphen."""
    found_head, found_tail = _HEAD.search(before), _TAIL.match(after)
    head, tail = found_head[0] if found_head else "", found_tail[0] if found_tail else ""
    if tail in KOREAN_ENDINGS or vocabulary.has(head + tail):
        return True
    # Each half was counted once as a word, at this very break.
    is_whole = head.endswith(tuple(KOREAN_ENDINGS)) or vocabulary.count(head) > 1
    return not is_whole and vocabulary.count(tail) < 2 and vocabulary.has_start(head + tail[:1])


def _belongs_to_word(before: str, after: str, vocabulary: Vocabulary) -> bool:
    """Whether the hyphen between the word `before` and the text `after` would stand inside a line too."""
    found_head, found_tail = _HEAD.search(before), _TAIL.match(after)
    if not found_head or not found_tail or has_address(before):
        return True
    head, tail = folded(found_head[0]), folded(found_tail[0])
    if head[-1].isdigit() or tail[0].isdigit():
        return True
    if usage := _usage(head, tail, vocabulary):
        return usage > 0
    whole = f"{before}-{after.partition(' ')[0]}"
    if _changes_case(found_head[0], found_tail[0]) or _is_suspended(after) or _CODE.fullmatch(whole):
        return True
    if head.isascii() and 1 in (len(head), len(tail)):
        return True  # no typesetter leaves one letter of a Latin word on a line
    in_compound = before[: found_head.start()].endswith("-") or after[found_tail.end() :].startswith("-")
    return _are_two_words(head, tail, in_compound, vocabulary)


def _usage(head: str, tail: str, vocabulary: Vocabulary) -> int:
    """Positive if the document hyphenates the pair more often than it joins it, and negative if less often.

    If the counts are equal, the tail's other forms decide, such as its plural.
    """
    if not vocabulary.has(f"{head}-"):  # No compound starts with the head, so one joined form is enough.
        return -(vocabulary.has(head + tail) or any(vocabulary.has(head + form) for form in _forms(tail)))
    leads = (vocabulary.count(f"{head}-{form}") - vocabulary.count(head + form) for form in _forms(tail))
    return next(leads) or sum(leads)


def _forms(word: str) -> list[str]:
    """The word itself, and then its other inflections."""
    stems = [word, *(word.removesuffix(ending) for ending in _ENDINGS if word[2:].endswith(ending))]
    return list(dict.fromkeys([stem + ending for stem in stems for ending in ("", *_ENDINGS)]))


def _changes_case(head: str, tail: str) -> bool:
    """Whether the case changes at the break, as in "non-European" and "TCP-based"."""
    return head.isupper() != tail.isupper() or (tail[0].isupper() and not head.isupper())


def _are_two_words(head: str, tail: str, in_compound: bool, vocabulary: Vocabulary) -> bool:
    """Whether a pair that the document has nowhere else is a compound, judged by how it uses each half."""
    leads, trails = vocabulary.count(f"{head}-"), vocabulary.count(f"-{tail}")
    head_known, tail_known = leads > 0 or vocabulary.has(head), trails > 0 or vocabulary.has(tail)
    if (head_known or tail_known) and vocabulary.never_hyphenates:
        return True
    if vocabulary.is_english and (head + tail).isascii():
        from pdflayout.text.english import is_compound

        if (verdict := is_compound(head, tail, tail_known)) is not None:
            return verdict
    if in_compound:
        return head_known or tail_known
    if vocabulary.is_english and vocabulary.seldom_hyphenates:
        # Many words start with a short one, as "An-dersson" and "to-kenise" do.
        return tail_known or (head_known and len(head) >= _TELLING_LENGTH)
    if min(len(head), len(tail)) < _TELLING_LENGTH:
        return leads > 0 and tail_known and len(head) > 2 and len(tail) > _TELLING_LENGTH
    # It is a compound if both halves are words elsewhere, or if one is part of several other compounds.
    return (head_known and tail_known) or trails > 1 or (leads > 1 and vocabulary.has(head))


def _is_suspended(after: str) -> bool:
    """Whether the hyphen before this text waits for a later word, as in "pre- and post-war"."""
    first, second, *_ = *after.split(" ", 2), ""
    # A short conjunction may be a word's last syllable: "pota-/to", "col-/or". German capitalises its nouns.
    return first in CONJUNCTIONS and ("-" in second or (bool(second) and len(first) > 2 and first != "and"))


def is_address(text: str) -> bool:
    """Whether the text is nothing but a URL, a DOI or an email address."""
    return " " not in text and has_address(text)


def has_address(text: str) -> bool:
    return bool(_ADDRESS_START.match(text) or (("/" in text or "@" in text) and _INSIDE_ADDRESS.search(text)))
