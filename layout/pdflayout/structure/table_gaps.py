"""Judge the text that stands between a table at the foot of one page and a table at the top of the next.

page 1   Statement of votes     Page 1      page 1   Invoice no. 1042
         (table)                                     (table)
page 2   Statement of votes     Page 2               Amount due: 48.00
         (table)                            page 2   Invoice no. 1043
                                                     (table)
One table: the title is only repeated.      Two tables: page 2 is another document.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from pdflayout.base.measures import LINES_AMID_TABLE, TITLE_SIZE
from pdflayout.geometry.model import Row
from pdflayout.structure.text_lines import row_text
from pdflayout.text.amounts import readings
from pdflayout.text.captions import says_continued
from pdflayout.text.languages import PAGE_WORDS, TOTAL_WORDS
from pdflayout.text.numbers import AMOUNT, CLOCK_TIME, MAX_FOLIO, digit_form, page_number
from pdflayout.text.patterns import pattern

_PAGE_WORD = "|".join(sorted(word for word in PAGE_WORDS if len(word) > 1))
_PAGE_PHRASE = pattern(rf"\b(?:{_PAGE_WORD})\.?:? ?\d+(?: ?(?:/|[a-z]+) ?\d+)?", re.IGNORECASE)
# What changes from page to page of one document: "Page 2 of 9", the time of printing, and a balance.
_VARYING = pattern(f"{_PAGE_PHRASE.pattern}|{CLOCK_TIME.pattern}|{AMOUNT.pattern}", re.IGNORECASE)
_FIELD = pattern(r"([^\d:：]{2,40}?)(?: (?:no|nr|n°|number)\b\.?:?| ?#|-nr\.:?| ?[:：]) ?(.*)", re.IGNORECASE)
LABEL_WORDS = 3  # the most in a label such as "Balance brought forward:"; more words are a sentence
PRINTING_TIME = 2  # minutes, by which the time stamps of a document's pages may differ


def steady_text(text: str) -> str:
    """The text without what changes from page to page of one document."""
    number = page_number(text)
    return "" if number is not None and number <= MAX_FOLIO else _VARYING.sub("", text).strip()


def is_slight(rows: Sequence[Row], other_page: Sequence[Row]) -> bool:
    """Whether the rows are few, or else are a title or a footer that the other page has too."""
    if len(rows) <= LINES_AMID_TABLE:
        return True
    others = list(_phrases(other_page))
    texts = (steady_text(text) for text in _phrases(rows) if not says_continued(text))
    first = next(filter(None, texts), "")
    all_text = " ".join(others)
    if not all(word in all_text for word in first.split()):  # Prose fails this quick test.
        return False
    return {"", *map(steady_text, others)}.issuperset([first, *texts])


def introduces_table(above: Sequence[Row], earlier: Sequence[Row], size: float) -> bool:
    """Whether a new title, or a new sentence such as "The votes on the motion were:", leads into a table.

    `size` is that of the table's type.
    """
    text = " ".join(map(row_text, above))
    is_sentence = text.endswith((":", "：")) and len(text.split()) > LABEL_WORDS
    titles = [steady_text(row_text(row)) for row in above if row.size >= TITLE_SIZE * size]
    known = " ".join(map(row_text, earlier))
    is_new = (is_sentence and text not in known) or any(title not in steady_text(known) for title in titles)
    return is_new and not says_continued(text)


def starts_document(above: Sequence[Row], earlier: Sequence[Row], is_closed: bool) -> bool:
    """Whether the rows above a table name a different document from the rows above its earlier parts.

    They do if a field has changed, such as "Customer: Teal", or if any number has and the table `is_closed`.
    """
    fields = dict(_fields(earlier))
    if any(not _agree(value, fields[label]) for label, value in _fields(above) if label in fields):
        return True
    before = {steady_text(row_text(row)) for row in earlier}
    changed = {steady_text(row_text(row)) for row in above} - before
    return is_closed and not set(map(digit_form, changed)).isdisjoint(map(digit_form, before))


def is_closed(last_row: Sequence[str], below: Sequence[Row]) -> bool:
    """Whether a table ends in a total, or a line such as "Amount due: 48.00" follows it."""
    words = {word.strip(":") for text in last_row for word in text.lower().split()[:2]}
    return not TOTAL_WORDS.isdisjoint(words) or any(map(AMOUNT.search, _phrases(below)))


def restarts_pages(rows: Sequence[Row], page_before: Sequence[Row]) -> bool:
    """Whether a page says "Page 1", although the page before had such a number too."""
    return 1 in _named_pages(rows) and bool(_named_pages(page_before))


def _named_pages(rows: Sequence[Row]) -> set[int | None]:
    return {page_number(text) for text in _phrases(rows) if _PAGE_PHRASE.match(text)} - {None}


def _phrases(rows: Iterable[Row]) -> Iterator[str]:
    return (phrase.text for row in rows for phrase in row.phrases)


def _fields(rows: Sequence[Row]) -> Iterator[tuple[str, str]]:
    """Each label with its value, which is the rest of its phrase or else the next phrase."""
    for row in rows:
        texts = [phrase.text for phrase in row.phrases]
        for text, following in zip_longest(texts, texts[1:], fillvalue=""):
            if (field := _FIELD.fullmatch(text)) and PAGE_WORDS.isdisjoint(field[1].lower().split()):
                yield field[1], _PAGE_PHRASE.sub("", field[2] or following).strip()


def _agree(value: str, other: str) -> bool:
    """Whether a field may have these two values on two pages of one document.

    They are equal, or one is empty or only adds "(continued)". Two balances agree too, and so do two times of
    printing.
    """
    shorter, longer = sorted((value, other), key=len)
    if not shorter or shorter == longer or (longer.startswith(shorter) and says_continued(longer)):
        return True
    are_amounts = all(AMOUNT.search(text) and readings(text) for text in (value, other))
    return are_amounts or _are_moments_apart(value, other)


def _are_moments_apart(value: str, other: str) -> bool:
    """Whether two texts differ only in a time of day, and by no more than it takes to print a page."""
    minutes = [
        60 * int(time[1]) + int(time[2]) for text in (value, other) if (time := CLOCK_TIME.search(text))
    ]
    is_rest_equal = CLOCK_TIME.sub("", value) == CLOCK_TIME.sub("", other)
    return is_rest_equal and len(minutes) == 2 and abs(minutes[0] - minutes[1]) <= PRINTING_TIME
