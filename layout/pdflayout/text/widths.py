"""How wide text is: in a terminal's cells, and as it is usually printed."""

from pdflayout.text.patterns import pattern

_NOT_ONE_CELL = pattern(
    "[^ -\u02ff\u0370-\u0482\u1d00-\u1dbf\u1e00-\u1fff\u2010-\u2027\u2030-\u205e\u2070-\u20bf\u2100-\u2319"
    "\u239b-\u23b3\u2500-\u25fc\u27c0-\u2aff\ue000-\uf8ff\ufffd\U0001d400-\U0001d7ff]"
)


def display_width(text: str) -> int:
    """The cells that a text fills. Latin, Greek, Cyrillic and most signs fill one each, without a look-up."""
    if text.isascii() or not _NOT_ONE_CELL.search(text):
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)


_BY_WIDTH = {
    0.27: "ijl.,:;'|/\\!",
    0.35: "ftrI()[]-",
    0.5: 'abcdeghknopqsuvxyzJ0123456789$?*"_',
    0.6: "EFLPSTZ#+<=>",
    0.7: "ABCDGHKNOQRUVXY&w",
    0.87: "mMW%@",
}
# In ems, in a proportional font.
USUAL_WIDTHS = {char: width for width, chars in _BY_WIDTH.items() for char in chars}
