"""Whether a sentence ends with a printed line, or goes on in the next."""

from functools import lru_cache

from pdflayout.text.languages import ABBREVIATIONS, CONNECTIVES
from pdflayout.text.markers import NOTE_SIGNS, opening_marker, starts_note
from pdflayout.text.patterns import pattern

HYPHENS = "-\u2010\xad"

# A full stop may be followed by closing quotes, and by a footnote's or a citation's number.
_SENTENCE_END = pattern(
    rf"""(?:[!?:。！？：؟।]|(?<!\d)\.|\.(?!\d))["'”’»)\]」』）]*(?:[\d¹²³⁰-⁹⁽⁾,–{NOTE_SIGNS}]|(?<=[¹²³⁰-⁹])-){{0,12}}$"""
)
_BEFORE_A_FIGURE = pattern(r"\d[–,]")  # as in a range of years, or a reference's pages and year
_OPENERS = "\"'“‘«„(["
# Only this many characters at a line's end are looked at, so that matching stays quick.
_ENDING = 24


@lru_cache(maxsize=1024)  # several stages ask about each line
def ends_sentence(line: str) -> bool:
    ending = line[-_ENDING:]
    if ending.endswith("."):
        return ending[:-1].rpartition(" ")[2].lstrip(_OPENERS).lower() not in ABBREVIATIONS
    return not ending[-1:].isalpha() and _SENTENCE_END.search(ending) is not None


def ends_in_initial(line: str) -> bool:
    """Whether the line ends in an initial, such as the "E." of "E. coli". That may also end a sentence."""
    return line[-1] == "." and line[-2:-1].isupper() and line[-3:-2] in " (."


def ends_in_hyphen(line: str) -> bool:
    """Whether the line ends in a hyphen attached to a word, which is no dash, minus or empty cell."""
    return len(line) > 1 and line[-1] in HYPHENS and line[-2] not in " " + HYPHENS


def breaks_off(line: str) -> bool:
    """Whether the line cannot be a text's last: it ends in a hyphen, a comma or a word such as "and"."""
    _, space, last_word = line.rpartition(" ")
    return line[-1] in ",/&" or ends_in_hyphen(line) or (bool(space) and last_word in CONNECTIVES)


def takes_up(line: str) -> bool:
    """Whether the line reads like the rest of a text: it starts with a small letter or a bracket."""
    return line[:1].islower() or line[:1] == "("


def runs_into(line: str, following: str) -> bool:
    """Whether the words alone say that a sentence goes on from one line to the other."""
    if ends_in_hyphen(line):
        return not starts_note(following)
    if not starts_in_lower_case(following):
        is_figure = following[0].isdigit() and _BEFORE_A_FIGURE.search(line[-2:])
        if not is_figure or starts_note(following):
            return False
    return not ((ends_sentence(line) and not ends_in_initial(line)) or opening_marker(following))


def starts_in_lower_case(line: str) -> bool:
    return line.lstrip(_OPENERS)[:1].islower()


def starts_without_case(line: str) -> bool:
    """Whether the first letter is of a script with no capitals, where any line may go on with a sentence."""
    first = line.lstrip(_OPENERS)[:1]
    return first.isalpha() and not first.islower() and not first.isupper()


def leaves_bracket_open(line: str) -> bool:
    return line.rfind("(") > line.rfind(")") or line.rfind("[") > line.rfind("]")


@lru_cache(maxsize=256)  # a line is measured again for each of its neighbours
def share_capitalised(line: str) -> float:
    """The share of a line's longer words that start with a capital, as those of names and many titles do."""
    initials = [word[0].isupper() for word in line.split(" ") if len(word) > 3]
    return sum(initials) / max(len(initials), 1)
