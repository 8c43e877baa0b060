"""Count what a file's streams inflate to, since many small ones can do the harm of a large one."""

from pdflayout.base import limits

_USUAL_INFLATION = 100  # real streams stay far below this ratio
_HEAVY_PAGE = 8 << 20  # in bytes; a dense page of text has a hundredth of this


class Meter:
    """Checks the total for the page in hand, and for all the heavy pages seen."""

    def __init__(self, file_size: int) -> None:
        self._for_one, self._for_heavy = (
            limit._replace(most=limit.most + _USUAL_INFLATION * file_size)
            for limit in (limits.INFLATED_BYTES, limits.HEAVY_PAGE_BYTES)
        )
        self._heavy: dict[int, int] = {}  # by page, so that decoding one again adds nothing
        self._page = self._used = 0
        self.unknown_filters: set[str] = set()  # that were met since `start`

    def start(self, page: int) -> None:
        """Begin counting for a page, or with 0 for what belongs to none."""
        self._page, self._used = page, 0
        self.unknown_filters = set()

    def add(self, size: int) -> None:
        self._used += size
        self._for_one.check(self._used)
        if self._page and self._used > _HEAVY_PAGE:
            self._heavy[self._page] = self._used
            self._for_heavy.check(sum(self._heavy.values()))
