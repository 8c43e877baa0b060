"""Tell a line of running text from a label or a cell, by itself."""

from pdflayout.base.measures import PROSE_WIDTH
from pdflayout.geometry.model import Phrase
from pdflayout.text.leaders import has_leader
from pdflayout.text.scripts import is_unspaced

LONG_WORDS = 20  # So many characters are a line of prose even if they are only one or two words.


def is_prose(phrase: Phrase) -> bool:
    """Whether a phrase is long and wordy enough to be a line of a paragraph."""
    text = phrase.text
    if phrase.x1 - phrase.x0 < PROSE_WIDTH * phrase.size or (
        (".." in text or ". ." in text) and has_leader(text)
    ):
        return False
    if len(text) < LONG_WORDS and text.count(" ") < 2 and not is_unspaced(text[len(text) // 2]):
        return False
    sample = text[:: len(text) // 12 + 1]
    # Only a third of a sample must be letters, since spaces and the vowel signs of many scripts are none.
    letters = sample.replace(" ", "")
    return 3 * (len(letters) if letters.isalpha() else sum(map(str.isalpha, letters))) > len(sample)
