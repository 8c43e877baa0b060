"""How a heading is numbered, in a form that its siblings share, and which titles need no number."""

import re
from functools import lru_cache
from typing import NamedTuple

from pdflayout.text.markers import COUNTING_LETTERS, may_be_marker
from pdflayout.text.patterns import pattern

_LABEL_SPACES = 3  # the most in a line that is only a label, such as "第 3 章", and one more character
_HAN_DIGITS = "一二三四五六七八九十百壹貳贰參叁肆伍陸陆柒捌玖拾"
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERED = pattern(
    rf"第 ?[\d{_HAN_DIGITS}]+ ?(?P<unit>\w)"
    rf"|(?P<han>[(（]?[{_HAN_DIGITS}]{{1,3}}[、)）])"
    r"|(?:(?P<word>[^\W\d_]{3,12}+ |§ ?))?(?P<open>[(（])?"
    r"(?:(?P<digits>(?:\d{1,3}|[A-Z](?=\.\d))(?:[.-]\d{1,3})*)(?(word)[A-Za-z]?)"
    rf"|(?P<roman>[IVX]{{1,5}}|[ivx]{{1,4}})|(?P<letter>[A-Za-z{COUNTING_LETTERS}]))"
    r"(?(digits)(?P<end>[.)）、:]|[°º](?= )|(?= |$)|(?=[^\x00-\u2000]))"
    r"|(?:(?P<stop>[.):])(?= |$)|(?= [-–—|] |—)|(?(word)(?<! [a-z])(?= [A-Z]|$)|(?!))))"
    r"(?!\d)(?! [a-z]{2})"
)
_USUAL_TITLE = pattern(
    r"abstract|(?:executive ?)?summary|introduction|background|overview|methods?|results|discussion"
    r"|conclusions?|references|bibliogra\w+|acknowledge?ments?|(?:table ?of ?)?contents|preface|index"
    r"|appendix|exercises|funding|literatur(?:verzeichnis)?|inhalt(?:sverzeichnis)?"
    r"|r[eé]f[eé]r[eê]nc(?:es|ias)|[ií]ndice|sommaire|sum[aá]rio|目录|目次|参考文献|содержание",
    re.IGNORECASE,
)
# The starts of words that name the parts of a document, in several languages.
_DIVISION = pattern(
    r"§|an+ex|anhang|anlage|a[pn]+[eé]ndi|art|abschnitt|[ck]h?ap|clause|division|exhibit|item|lesson|module"
    r"|note|part|schedule|se[cz]|step|teil|t[ií]t|unit|глава|раздел|статья|[章节節条條部篇编編、)）]"
)


class Numbering(NamedTuple):
    scheme: str  # such as "1" for "2.1", "article 1" for "ARTICLE 12." and "(a" for "(c)"
    depth: int  # 2 for "2.1"; 0 unless the number is digits alone
    is_first: bool  # the number ends in 1, I or A
    length: int  # in characters


def is_usual_title(title: str) -> bool:
    """Whether it is one such as "Summary" or "References", with or without its spaces."""
    return _USUAL_TITLE.fullmatch(title) is not None


def names_division(scheme: str) -> bool:
    """Whether a scheme is like that of "Chapter 10", and not like that of "Windows 10"."""
    return _DIVISION.match(scheme) is not None


def is_division_label(line: str) -> bool:
    """Whether a line only says which part starts, as "§ 13", "第3章" and "CHAPTER FIVE" do."""
    if line.count(" ") > _LABEL_SPACES:
        return False
    if numbering := numbering_of(line):
        return numbering.length >= len(line) - 1 and names_division(numbering.scheme)
    words = line.split(" ")
    return len(words) == 2 and words[1].lower() in _NUMBER_WORDS and names_division(words[0].lower())


def is_label(text: str) -> bool:
    """Whether a text is only what counts an item, a clause or a section: "•", "(a)", "2.1" or "Article 4"."""
    if may_be_marker(text):
        return True
    numbering = numbering_of(text + " A")
    is_whole = numbering is not None and numbering.length == len(text)
    return is_whole and (" " not in text or is_division_label(text))


@lru_cache(maxsize=1024)
def numbering_of(line: str) -> Numbering | None:
    """The numbering of a line that starts with "2.1", "IV.", "(b)", "Item 1A.", "§ 7" or "第三节"."""
    match = _NUMBERED.match(line)
    if not match or (match["word"] or "").islower():
        return None
    if match["unit"] or match["han"]:
        scheme = match["unit"] or match["han"][-1]
        return Numbering(scheme, 0, match[0].strip("第(（ ")[0] in "1一", match.end())
    number = match["digits"] or match["roman"] or match["letter"]
    parts = re.split("[.-]", number)
    parts = parts[:1] if parts[1:] == ["0"] else parts  # "5.0" is the section that "5.1" is in.
    form = "1" if match["digits"] else "I" if match["roman"] else "A"
    prefix = (match["word"] or "").lower() + "(" * bool(match["open"] or ")" in match[0])
    scheme = prefix if match["word"] else prefix + (form if number.isupper() else form.lower())
    return Numbering(scheme, len(parts) * (scheme == "1"), parts[-1] in "1IiAa", match.end())
