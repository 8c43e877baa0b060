"""Which pages the `pages` option selects."""

import re
from collections.abc import Sequence

from pdflayout.errors import OptionError

_Range = tuple[int, int | None]  # inclusive; None runs to the last page


def page_numbers(pages: str | Sequence[int] | None, page_count: int) -> list[int]:
    """The selected pages, in order and once each. A range may end past the last page, but not start there."""
    numbers: set[int] = set()
    for first, last in parse_ranges(pages):
        if first > page_count:
            raise OptionError(f"there is no page {first}: the last page is {page_count}")
        numbers.update(range(first, min(last or page_count, page_count) + 1))
    return sorted(numbers)


def selects(pages: str | Sequence[int] | None, number: int) -> bool:
    return any(first <= number <= (last or number) for first, last in parse_ranges(pages))


def parse_ranges(pages: str | Sequence[int] | None) -> list[_Range]:
    if pages is None:
        return [(1, None)]
    if isinstance(pages, str):
        ranges = [_parse_range(part, pages) for part in pages.split(",")]
    else:
        ranges = [(number, number) for number in pages]
    for first, last in ranges:
        if first < 1:
            raise OptionError(f"pages counts from 1: there is no page {first}")
        if last is not None and first > last:
            raise OptionError(f"pages takes ranges that run forwards, not {first}-{last}")
    return ranges


def _parse_range(part: str, whole: str) -> _Range:
    match = re.fullmatch(r"([0-9]{0,18})(-?)([0-9]{0,18})", part.strip())
    if not match or not (match[1] or match[3]):
        raise OptionError(f"pages must look like 1-3,7,10-, not {whole!r}")
    first = int(match[1] or 1)
    if not match[2]:
        return first, first
    return first, int(match[3]) if match[3] else None
