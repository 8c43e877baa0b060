"""An embedded font file, which is parsed once however many fonts use it."""

from functools import cached_property
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from pdflayout.pdf import filters
from pdflayout.pdf.objects import Stream

if TYPE_CHECKING:
    from pdflayout.decode.fonts.programs import Program


class FontFile:
    """What has been read from one stream."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.drawings: Any = None  # its outlines, once reading by shape has needed them
        self.sights: dict[object, Any] = {}  # and what they looked like

    def read(self) -> bytes:
        return filters.read(self.stream).content

    @cached_property
    def size(self) -> int:
        return len(self.read())

    @cached_property
    def program(self) -> "Program":
        from pdflayout.decode.fonts.programs import read_program

        return read_program(self.read())


# By the identity of the stream, which the value keeps alive. An entry goes with the last font that uses it.
_IN_USE: WeakValueDictionary[int, FontFile] = WeakValueDictionary()


def font_file(stream: Stream) -> FontFile:
    return _IN_USE.setdefault(id(stream), FontFile(stream))
