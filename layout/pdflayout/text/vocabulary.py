"""Count how a document spells its words, as evidence about the hyphens at its line ends."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise, repeat
from typing import NamedTuple

_WORD = re.compile(r"\w+(?:-\w+)*")
_BROKEN_WORD = re.compile(r"\b(\w++)-\n(\w+)")
# A document hyphenates if it has this share of its broken words whole elsewhere. Typeset text has most.
_HYPHENATED_SHARE = 0.25
# Fewer broken words than this say nothing about whether it does.
_ENOUGH_BREAKS = 6
# These make up a tenth of English prose, and more than this share even of a text with many figures.
_ENGLISH, _ENGLISH_SHARE = ("the", "and", "of", "with"), 0.03


class PageWords(NamedTuple):
    """One page's words in lower case.

    "a long-term plan" counts "a", "plan", "long-term", and "long-" and "-term" as parts of a compound.
    The halves of a word at a line end are not counted, since they may be no words at all.
    """

    counts: Counter[str]
    breaks: list[tuple[str, str]]


def count_words(text: str) -> PageWords:
    """Count the words of a text that still has its printed lines."""
    text = folded(text)
    parts = _BROKEN_WORD.split(text)
    counts = Counter(_WORD.findall(" ".join(parts[::3])))
    for compound, count in [(word, counts.pop(word)) for word in list(counts) if "-" in word]:
        for head, tail in pairwise(compound.split("-")):
            for part in (f"{head}-{tail}", f"{head}-", f"-{tail}"):
                counts[part] += count
    return PageWords(counts, list(zip(parts[1::3], parts[2::3], strict=True)))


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

    def has_start(self, start: str) -> bool:
        return any(word.startswith(start) for page in self._pages for word in page.counts)

    def excerpt(self, head: str) -> "Vocabulary":
        """All that is known of the words that start with `head`. It is small, and can be pickled."""
        counts: Counter[str] = Counter()
        for page in self._pages:
            counts.update({word: count for word, count in page.counts.items() if word.startswith(head)})
        excerpt = Vocabulary(list)
        excerpt._pages = [PageWords(counts, [])]
        excerpt.never_hyphenates, excerpt.is_english = self.never_hyphenates, self.is_english
        return excerpt

    @cached_property
    def is_english(self) -> bool:
        words = sum(page.counts.total() for page in self._pages)
        return 1 + sum(map(self.count, _ENGLISH)) > _ENGLISH_SHARE * words  # a few words prove nothing else

    @cached_property
    def never_hyphenates(self) -> bool:
        """Whether lines seem to break only at hyphens that the author typed, as word processors have it."""
        breaks = [pair for page in self._pages for pair in page.breaks]
        enough = _HYPHENATED_SHARE * len(breaks)
        for head, tail in breaks:
            if self.count(head + tail):
                enough -= 1
            elif not self.count(head) and not self.count(tail):
                enough -= 0.5  # syllables, or else two rare words
            if enough <= 0:
                return False
        return len(breaks) >= _ENOUGH_BREAKS
