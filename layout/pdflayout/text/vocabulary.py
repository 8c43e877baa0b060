"""Count how a document spells its words, as evidence about the hyphens at its line ends."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import filterfalse, pairwise, repeat
from operator import contains
from typing import NamedTuple

from pdflayout.text.patterns import pattern

_WORD = pattern(r"\w+(?:-\w+)*")
_BROKEN_WORD = pattern(r"\b(\w++)-\0(\w+)")  # a NUL stands for the line break, which is then no space
_PUNCTUATION = ",.;:()[]"
# A document hyphenates if it has this share of its broken words whole elsewhere. Typeset text has most.
_HYPHENATED_SHARE = 0.25
# Fewer broken words than this say nothing about whether it does.
_ENOUGH_BREAKS = 6
# Typeset text breaks a word more often than once in so many.
_WORDS_A_BREAK = 200
# These make up a tenth of English prose, and more than this share even of a text with many figures.
_ENGLISH, _ENGLISH_SHARE = ("the", "and", "of", "with"), 0.03


class PageWords(NamedTuple):
    """One page's words in lower case.

    "a long-term plan" counts "a", "plan", "long-term", and "long-" and "-term" as parts of a compound.
    The halves of a word at a line end are not counted, since they may be no words at all.
    """

    counts: Counter[str]
    breaks: list[tuple[str, str]]
    total: int = 0  # the sum of the counts


def count_words(text: str) -> PageWords:
    """Count the words of a text that still has its printed lines."""
    # Without the commonest punctuation, nearly all that stands between spaces is a word and needs no pattern.
    text = folded(text).replace("-\n", "-\0")
    for sign in _PUNCTUATION:
        text = text.replace(sign, " ")
    counts = Counter(text.split())
    breaks: list[tuple[str, str]] = []
    for token, count in [(token, counts.pop(token)) for token in list(filterfalse(str.isalnum, counts))]:
        parts = _BROKEN_WORD.split(token) if "\0" in token else [token]
        breaks += list(zip(parts[1::3], parts[2::3], strict=True)) * count if len(parts) > 1 else []
        for word in _WORD.findall(" ".join(parts[::3])):
            for part in _counted_as(word) if "-" in word else (word,):
                counts[part] = counts.get(part, 0) + count
    return PageWords(counts, breaks, counts.total())


def _counted_as(compound: str) -> list[str]:
    pairs = pairwise(compound.split("-"))
    return [part for head, tail in pairs for part in (f"{head}-{tail}", f"{head}-", f"-{tail}")]


def folded(text: str) -> str:
    """The text in lower case, with ligatures expanded and one kind of hyphen."""
    text = unicodedata.normalize("NFKC", text).lower()
    return text.replace("\u2010", "-").replace("\xad", "-")


class Vocabulary:
    """The words of some pages, which are read only once a hyphen is in doubt."""

    def __init__(self, read: Callable[[], Sequence[PageWords]]) -> None:
        self._read = read

    @cached_property
    def _pages(self) -> Sequence[PageWords]:
        return self._read()

    @cached_property
    def _counts(self) -> list[Counter[str]]:
        return [page.counts for page in self._pages]

    def count(self, word: str) -> int:
        return sum(map(dict.get, self._counts, repeat(word), repeat(0)))

    def has(self, word: str) -> bool:
        return any(map(contains, self._counts, repeat(word)))

    def has_start(self, start: str) -> bool:
        return any(word.startswith(start) for counts in self._counts for word in counts)

    def excerpt(self, head: str) -> "Vocabulary":
        """All that is known of the words that start with `head`. It is small, and can be pickled."""
        counts: Counter[str] = Counter()
        for page in self._pages:
            counts.update({word: count for word, count in page.counts.items() if word.startswith(head)})
        excerpt = Vocabulary(list)
        excerpt._pages = [PageWords(counts, [])]
        excerpt.never_hyphenates, excerpt.is_english = self.never_hyphenates, self.is_english
        excerpt.seldom_hyphenates = self.seldom_hyphenates
        return excerpt

    @cached_property
    def is_english(self) -> bool:
        words = sum(page.total for page in self._pages)
        return 1 + sum(map(self.count, _ENGLISH)) > _ENGLISH_SHARE * words  # a few words prove nothing else

    @cached_property
    def never_hyphenates(self) -> bool:
        """Whether lines seem to break only at hyphens that the author typed, as word processors have it."""
        return len(self._breaks) >= _ENOUGH_BREAKS and self._break_at_typed_hyphens

    @cached_property
    def seldom_hyphenates(self) -> bool:
        """Whether lines break at typed hyphens only, and seldom. A careful typesetter may pass this too."""
        words = sum(page.total for page in self._pages)
        return words > _WORDS_A_BREAK * len(self._breaks) and self._break_at_typed_hyphens

    @cached_property
    def _breaks(self) -> list[tuple[str, str]]:
        return [pair for page in self._pages for pair in page.breaks]

    @cached_property
    def _break_at_typed_hyphens(self) -> bool:
        enough = _HYPHENATED_SHARE * len(self._breaks)
        for head, tail in self._breaks:
            if self.has(head + tail):
                enough -= 1
            elif not self.has(head) and not self.has(tail):
                enough -= 0.5  # syllables, or else two rare words
            if enough <= 0:
                return False
        return True
