"""What the first and last characters of a printed line say about its place in a text."""

import re

# A full stop may be followed by closing quotes, and by a footnote's or a citation's number.
_SENTENCE_END = re.compile(
    r"""(?:[!?:。！？：؟।]|(?<!\d)\.|\.(?!\d))["'”’»)\]」』）]*[\d¹²³⁰-⁹,–*†‡]{0,7}$"""
)
_ABBREVIATION = re.compile(r"\b(e\.g|i\.e|cf|vs|Figs?|Eqs?|Dr|Mrs?|Prof|pp|et al)\.$")
_BULLET = re.compile(r"[•◦▪▫■□●○◆◇►▶▸‣⁃➢➤✓✔❖・\ue000-\uf8ff]|[·∙∗*–—\ufffd-] ")
_ENUMERATOR = re.compile(r"(\(?(\d{1,3}|[a-zA-Z]|[ivx]{2,4})\)|(\d{1,3}|[a-z]|[ivx]{2,4})\.|\[\w{1,8}\]) ")
_NOTE = re.compile(r"(\d{1,3}|[*∗†‡§]+)([A-Z][a-z]|[AI] |“|https?:|www\.)")
_CAPTION = re.compile(
    r"(fig(ure|ura)?|tab(le|leau|elle|la|ella)?|abb(ildung)?|chart|exhibit|listing|algorithm|scheme|plate|box"
    r"|рис(унок)?|таблица|図|图|表)\.? ?[A-Z]?[\dIVX]+([.–-]\d+)*[a-z]?(?P<rest>.{0,3})",
    re.IGNORECASE,
)
_HYPHENS = "-\u2010\xad"
_OPENERS = "\"'“‘«„(["
# Only this many characters at a line's end are looked at, so that matching stays quick.
_ENDING = 24


def ends_sentence(line: str) -> bool:
    ending = line[-_ENDING:]
    return bool(_SENTENCE_END.search(ending)) and not _ABBREVIATION.search(ending)


def ends_in_hyphen(line: str) -> bool:
    """Whether the line ends in a hyphen attached to a word, which is no dash, minus or empty cell."""
    return len(line) > 1 and line[-1] in _HYPHENS and line[-2] not in " " + _HYPHENS


def starts_in_lower_case(line: str) -> bool:
    return line.lstrip(_OPENERS)[:1].islower()


def starts_without_case(line: str) -> bool:
    """Whether the first letter is of a script with no capitals, where any line may go on with a sentence."""
    first = line.lstrip(_OPENERS)[:1]
    return first.isalpha() and not first.islower() and not first.isupper()


def starts_with_bullet(line: str) -> bool:
    return bool(_BULLET.match(line))


def starts_with_marker(line: str) -> bool:
    """Whether the line starts as a list item does: with a bullet, "1.", "(a)" or "[12]"."""
    return bool(_BULLET.match(line) or _ENUMERATOR.match(line))


def starts_note(line: str) -> bool:
    """Whether the line starts with a footnote's mark, which stands against its first word."""
    return bool(_NOTE.match(line))


def starts_caption(line: str) -> bool:
    """True for "Table 1: Ponds" and "Fig. 2 A wheel", but not for "Table 1 gives the yield"."""
    match = _CAPTION.match(line)
    if not match or line[0].islower():
        return False
    return not match["rest"].startswith((",", ")")) and not starts_in_lower_case(match["rest"].lstrip())
