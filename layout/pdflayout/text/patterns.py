"""Regular expressions that are compiled on first use.

Compiling them all takes longer than converting a short file, and most files need only a few.
"""

import re
from typing import AnyStr, cast


class _LazyPattern:
    def __init__(self, source: str | bytes, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        """Each method is kept on the instance, so later calls cost nothing extra."""
        value = vars(self)[name] = getattr(re.compile(self._source, self._flags), name)
        return value


def pattern(source: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Use it like the result of `re.compile`, through its methods."""
    return cast(re.Pattern[AnyStr], _LazyPattern(source, flags))
