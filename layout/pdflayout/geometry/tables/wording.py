"""Small tests on the text of rows and cells, which several of the modules on tables share."""

from collections.abc import Iterable

from pdflayout.geometry.model import Phrase, Row
from pdflayout.text.captions import caption_kind, starts_source_note
from pdflayout.text.languages import TOTAL_WORDS
from pdflayout.text.numbers import CURRENCY_SIGNS
from pdflayout.text.patterns import pattern
from pdflayout.text.scripts import is_unspaced

_UNIT = pattern(rf"[A-Z]{{0,3}}[{CURRENCY_SIGNS}%‰][ '’0]*[a-zM]*|[A-Z]{{3}}[ '’]?000|[(\[（].*[^\d][)\]）]")
_FORMULA_SIGNS = "≡≈→←⇒⇔↦∑∏∫∈∀∃∧∨⊢⪯≺⊆⊂{}�⎛-⎭"
_CODE_SIGN = pattern(rf"(?:^| )=(?: |$)|[{_FORMULA_SIGNS}]|::|->|/[/*]|^[|#;] |^</|;$")
_CODE_CHARACTER = pattern(f"[=:>/|#;{_FORMULA_SIGNS}]")  # Every sign has one, which is far quicker to find.
# "12 Example Street", "Hafenstraße 3", "20095 Hamburg", "NY 10001" or "SW1A 2AA".
_POSTAL = pattern(
    r"^\d{1,5},? (?:[A-Z][a-z]+ [A-Z]|rue |avenue )|(?:straße|strasse|str\.|weg|straat) \d"
    r"|^\d{4,5} [A-Z][a-z]|[A-Za-z],? \d{5}$|[A-Z]\d[A-Z]? \d[A-Z]{2}$"
)


def is_label(row: Row) -> bool:
    """Whether the row starts a caption or a note."""
    text = row.phrases[0].text
    return len(row.phrases) <= 2 and (caption_kind(text) in ("table", "figure") or starts_source_note(text))


def is_total(texts: Iterable[str]) -> bool:
    """Whether a word such as "Total" is among the first three of a row's first two texts that are words."""
    labels = [text.lower().split(None, 3)[:3] for text in texts if text[0].isalpha()][:2]
    return not TOTAL_WORDS.isdisjoint([word.strip(":") for words in labels for word in words])


def count_words(text: str) -> int:
    """The number of words. In a script without spaces two characters count as one, so that counts compare."""
    return (len(text) + 1) // 2 if is_unspaced(text[len(text) // 2]) else text.count(" ") + 1


def is_unit(text: str) -> bool:
    """Whether the text only says what a column is measured in, as "$000", "€m", "%" and "[kg]" do."""
    return _UNIT.fullmatch(text) is not None


def has_code_sign(text: str) -> bool:
    """Whether the text has a sign of a formula or of a program, such as "=", "∑" or "->"."""
    return _CODE_CHARACTER.search(text) is not None and _CODE_SIGN.search(text) is not None


def may_be_postal(text: str) -> bool:
    """Whether the text looks like the street or the town of an address."""
    return _POSTAL.search(text) is not None


def covered(phrase: Phrase, row: Row) -> int:
    """How many of a row's phrases stand over or under the phrase."""
    x0, x1 = phrase.x0, phrase.x1
    return len([cell for cell in row.phrases if cell.x0 < x1 and x0 < cell.x1])


def tagged_together(first: int, second: int) -> int:
    """Compare two texts' tags for a table, row or cell: 1 if the same, -1 if not, 0 if neither has one."""
    return 0 if not (first or second) else 1 if first == second else -1
