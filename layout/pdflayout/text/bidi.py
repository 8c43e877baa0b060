"""From the order in which right-to-left text is seen to the order in which it is read.

This runs the Unicode bidirectional algorithm backwards, for one level of embedding: numbers and Latin
words keep their order inside Hebrew or Arabic, and the reverse.
"""

import re
import unicodedata

from pdflayout.text.patterns import pattern
from pdflayout.text.scripts import RIGHT_TO_LEFT, as_class

_LETTER = pattern(as_class(RIGHT_TO_LEFT))
_PRESENTATION_FORM = pattern("[\ufb1d-\ufdff\ufe70-\ufefc]")
_ARABIC = pattern("[\u0620-\u064a\ufb50-\ufdff\ufe80-\ufefc]")
_MIRRORED = str.maketrans("()[]{}<>≤≥«»", ")(][}{><≥≤»«")
_WELL_BRACKETED = pattern(r"(?<!\S)[(\[]\S|\S[)\]](?!\w)")
# Patterns over a string with one class letter for each character: see _class_of.
_NUMBER = r"T*N+(?:[SC]N+)*T*|A+(?:CA+)*"
_LEFT_TO_RIGHT_RUN = pattern(rf"(?:{_NUMBER})?L(?:[^R]*[LNA]T*)?|{_NUMBER}")
_RIGHT_TO_LEFT_RUN = pattern(r"R(?:[^L]*R)?")
_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "N", "AN": "A", "ES": "S", "CS": "C", "ET": "T"}


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and _LETTER.search(text) is not None


def is_right_to_left(text: str) -> bool:
    """Whether most of the text's letters are written from right to left."""
    if not has_right_to_left(text):
        return False
    classes = "".join(map(_class_of, text))
    return classes.count("R") >= classes.count("L")


def logical_order(seen: str) -> str:
    """The text in reading order, given its characters from left to right with marks after their letters."""
    text = "".join(other_order(clusters_of(seen)))
    # Some fonts map a mirrored bracket to its shape, and others to its meaning.
    return max(text, text.translate(_MIRRORED), key=lambda choice: len(_WELL_BRACKETED.findall(choice)))


def seen_order(text: str) -> str:
    """The characters of a text as they stand from left to right."""
    return "".join(other_order(clusters_of(text))) if has_right_to_left(text) else text


def other_order(clusters: list[str]) -> list[str]:
    """Clusters that are in either order, as seen or as read, in the other."""
    if is_right_to_left("".join(clusters)):
        return _reverse(clusters)
    turned = clusters.copy()
    for run in _RIGHT_TO_LEFT_RUN.finditer(_classes(clusters)):
        turned[run.start() : run.end()] = _reverse(clusters[run.start() : run.end()])
    return turned


def clusters_of(text: str) -> list[str]:
    """The characters, each with the marks that follow it. A non-joiner stands between two letters."""
    clusters: list[str] = []
    for char in text:
        if clusters and unicodedata.category(char) in ("Mn", "Me", "Cf") and char not in "\xad\u200c":
            clusters[-1] += char
        else:
            clusters.append(char)
    return clusters


def in_reading_order(parts: list[str]) -> str:
    """Words or phrases that stand from left to right, each in reading order already, as one line."""
    text = " ".join(parts)
    if not has_right_to_left(text):
        return text
    if text.count(" ") == len(parts) - 1 > 0:
        # Single words are ordered as within a phrase, so that "Windows 10" stays whole amid Hebrew.
        return logical_order(" ".join(map(seen_order, parts)))
    return " ".join(reversed(parts)) if is_right_to_left(text) else text


def plain_letters(text: str) -> str:
    """The text with ordinary letters for the joined shapes and ligatures of Arabic and Hebrew."""
    plain = _PRESENTATION_FORM.sub(lambda form: unicodedata.normalize("NFKC", form[0]).strip(), text)
    return plain.strip() or text


def _reverse(clusters: list[str]) -> list[str]:
    turned = [cluster.translate(_MIRRORED) for cluster in clusters]
    # Among Arabic letters, any digits are ordered as Arabic ones: signs do not hold them together.
    classes = _classes(clusters)
    if _ARABIC.search("".join(clusters)):
        classes = re.sub(r"L[^R]*|N", lambda found: found[0] if found[0] != "N" else "A", classes)
    for run in _LEFT_TO_RIGHT_RUN.finditer(classes):
        turned[run.start() : run.end()] = reversed(clusters[run.start() : run.end()])
    return turned[::-1]


def _classes(clusters: list[str]) -> str:
    return "".join(_class_of(cluster[0]) for cluster in clusters)


def _class_of(char: str) -> str:
    """Left, Right, Number, Arabic number, Sign or Comma inside a number, Terminator such as %, or a dot."""
    return _CLASSES.get(unicodedata.bidirectional(char), ".")
