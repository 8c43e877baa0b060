"""From the order in which right-to-left text is seen to the order in which it is read.

This runs the Unicode bidirectional algorithm backwards, for one level of embedding: numbers and Latin
words keep their order inside Hebrew or Arabic, and the reverse.
"""

import re
import unicodedata

_LETTER = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_PRESENTATION_FORM = re.compile("[\ufb1d-\ufdff\ufe70-\ufefc]")
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
_WELL_BRACKETED = re.compile(r"(?<!\S)[(\[]\S|\S[)\]](?!\w)")
# Patterns over a string with one class letter for each character: see _class_of.
_NUMBER = r"T*N+(?:SN+)*T*"
_LEFT_TO_RIGHT_RUN = re.compile(rf"(?:{_NUMBER})?L(?:[^R]*[LN]T*)?|{_NUMBER}")
_RIGHT_TO_LEFT_RUN = re.compile(r"R(?:[^L]*R)?")
_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "N", "AN": "N", "ES": "S", "CS": "S", "ET": "T"}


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
    clusters = _clusters(seen)
    if is_right_to_left(seen):
        clusters = _reverse(clusters)
    else:
        for run in _RIGHT_TO_LEFT_RUN.finditer(_classes(clusters)):
            clusters[run.start() : run.end()] = _reverse(clusters[run.start() : run.end()])
    text = "".join(clusters)
    # Some fonts map a mirrored bracket to its shape, and others to its meaning.
    return max(text, text.translate(_MIRRORED), key=lambda choice: len(_WELL_BRACKETED.findall(choice)))


def plain_letters(text: str) -> str:
    """The text with ordinary letters for the joined shapes and ligatures of Arabic and Hebrew."""
    return _PRESENTATION_FORM.sub(lambda form: unicodedata.normalize("NFKC", form[0]).strip(), text) or text


def _reverse(clusters: list[str]) -> list[str]:
    turned = [cluster.translate(_MIRRORED) for cluster in clusters]
    for run in _LEFT_TO_RIGHT_RUN.finditer(_classes(clusters)):
        turned[run.start() : run.end()] = reversed(clusters[run.start() : run.end()])
    return turned[::-1]


def _clusters(text: str) -> list[str]:
    clusters: list[str] = []
    for char in text:
        if clusters and unicodedata.bidirectional(char) == "NSM":
            clusters[-1] += char
        else:
            clusters.append(char)
    return clusters


def _classes(clusters: list[str]) -> str:
    return "".join(_class_of(cluster[0]) for cluster in clusters)


def _class_of(char: str) -> str:
    """Left, Right, Number, Separator inside a number, Terminator such as %, or a dot for the rest."""
    return _CLASSES.get(unicodedata.bidirectional(char), ".")
