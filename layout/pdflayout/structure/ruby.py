"""Take ruby, the small readings over Chinese and Japanese words, out of the lines that it stands between."""

from itertools import pairwise

from pdflayout.geometry.lines.rows import lines_of
from pdflayout.geometry.model import Lines, Row, WordBox
from pdflayout.text.patterns import pattern
from pdflayout.text.scripts import is_unspaced

RUBY_SIZE = 0.65  # the largest size of ruby, as a share of the size of the text under it
RUBY_STEP = 1.35  # ems of the text from its baseline up to the ruby's, at most

# Readings are in kana, bopomofo, hangul or lower-case pinyin, unlike "Report 2024" over a title.
_READING = pattern(r"[^0-9A-Z\u3400-\u9fff]+")


def apart_from_ruby(region: Lines) -> tuple[Lines, list[WordBox]]:
    ruby = [upper for upper, lower in pairwise(region.rows) if _is_ruby(upper, lower)]
    if not ruby:
        return region, []
    taken = set(map(id, ruby))
    words = [word for row in ruby for phrase in row.phrases for word in phrase.words]
    return lines_of([row for row in region.rows if id(row) not in taken]), words


def _is_ruby(row: Row, text: Row) -> bool:
    if row.size > RUBY_SIZE * text.size or text.baseline - row.baseline > RUBY_STEP * text.size:
        return False
    is_over = text.x0 - text.size < row.x0 and row.x1 < text.x1 + text.size
    is_reading = all(_READING.fullmatch(phrase.text) for phrase in row.phrases)
    middles = (phrase.text[len(phrase.text) // 2] for phrase in text.phrases)
    return is_over and is_reading and any(map(is_unspaced, middles))
