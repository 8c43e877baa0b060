"""Numbers as they are printed."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from pdflayout.text.languages import OF_WORDS, PAGE_WORDS, RECORD_WORDS
from pdflayout.text.markers import NOTE_SIGNS
from pdflayout.text.patterns import pattern
from pdflayout.text.raising import RAISED_LETTERS

# Unicode's category Sc, spelt out since searching for it would slow every start.
CURRENCY_SIGNS = (
    "$¢£¤¥\u058f\u060b\u07fe\u07ff\u09f2\u09f3\u09fb\u0af1\u0bf9\u0e3f\u17db\ua838\ufdfc\ufe69"
    "\uff04\uffe0\uffe1\uffe5\uffe6\U00011fdd\U00011fde\U00011fdf\U00011fe0\U0001e2ff\U0001ecb0"
) + "".join(map(chr, range(0x20A0, 0x20C2)))
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾" + RAISED_LETTERS
MAX_FOLIO = 999  # A bare number up to this may count pages. A larger one names an invoice or an account.

_SIGN = r"[+\-−–]"
_CURRENCY = rf"[{CURRENCY_SIGNS}]"
# Currencies that are written in letters, before an amount or after it.
CURRENCY_NAME = (
    "(?:EUR|USD|GBP|CHF|JPY|CNY|RMB|CAD|AUD|NZD|HKD|SGD|INR|SEK|NOK|DKK|PLN|CZK|HUF|RON|BRL|MXN|ZAR|AED"
    r"|kr|Kr|zł|Kč|Ft|lei|Rs|Rp|RM|TL|Fr|SFr|руб|грн|лв|円|元|원)\.?"
)
_DIGITS = r"(?:\d(?:[\d,.'’]| \d)*+|\.\d++)"
_EXPONENT = r"(?:[eE][+\-−]?\d++)?"
# A statement may have the sign after the cents: "150,00-", "791.26 CR", "9,50 S". "18-" is an open range.
_LATE_SIGN = r"(?<=[.,]\d\d)(?:[-+−]| ?[CD][Rr]| [SH])"
_NO_CENTS = r"(?<=[.,])[-–—]{1,2}"  # as in "39,- €"
_PLAIN = pattern(
    rf"(?P<sign>{_SIGN}?) ?{_CURRENCY}?(?P<digits>{_DIGITS}{_EXPONENT})(?:{_NO_CENTS}|(?<![,.]))"
    rf"(?:{_LATE_SIGN})? ?(?:%|{_CURRENCY})?"
)
_MARKS = CURRENCY_SIGNS + NOTE_SIGNS + RAISED
_VALUE = pattern(
    rf"(?:[A-Z]{{1,2}}(?=\$)|{CURRENCY_NAME})?[(\[<>≤≥~≈±+\-−–△#{_MARKS} ]{{0,5}}{_DIGITS}{_EXPONENT}"
    rf"(?:{_LATE_SIGN}|{_NO_CENTS})?(?: ?[(±/:\-–] ?(?:{_SIGN}|{_CURRENCY})?[\d,.]++%?\)?){{0,3}}"
    rf" ?[%‰)\]!x×{_MARKS}]{{0,4}}(?:,[{RAISED}])*"
    rf"(?:[a-z]{{1,2}}|[kKMGT]?B(?:/s)?|[KM]|secs?|min|{CURRENCY_NAME})?"
)
_PLACEHOLDER = pattern(rf"\(?(?:(?:{_CURRENCY} ?)?[-–—−‡†#*.…]{{1,3}}|[nN][./]?[aA]\.?|[X☐☑☒◻✓✔✗✘])\)?")
_WHOLE_PART = pattern(r"([^\w.]*[\d,]*)(?:\.\d.*|[^\d.]*)")
_PERIOD = pattern(r"(?:\d\d?[./-]){0,2}(?:19|20)\d\d(?![\d%]|[.,]\d+$)|\((?:19|20)\d\d[-–/]")
_DATE = pattern(r"\d\d?\.\d\d?\.(?:19|20)?\d\d")
_SEASON = pattern(r"(\d\d)/(\d\d)")
_SECTION = pattern(r"(?:\d{1,3}|[A-Z](?=\.\d))(?:\.\d{1,2})*\.?")
_HEADING_NUMBER = pattern(
    r"((?:\d\d?|[A-Z](?=\.\d))(?:\.\d\d?)*(?:\.|(?= ))|[IVX]{1,5}\.|[A-H]\.|[\d一二三四五六七八九十]{1,2}、)"
    r"(?: \|)? ?(?![a-z]{2})[^\W\d]"
)
# An amount of money, such as "1,250.00". A date such as "12.03.2024" is none.
AMOUNT = pattern(r"(?<![\d.,])\d[\d.,']*[.,]\d\d(?![.,]?\d)")
FULL_DATE = pattern(r"\b\d\d?[./-]\d\d?[./-](?:19|20)\d\d\b|\b(?:19|20)\d\d-\d\d-\d\d\b")
_DATE_IN_WORDS = pattern(r"(?:\d\d?\.? [^\W\d]{3,9}\.?|[^\W\d]{3,9}\.? \d\d?,) (?:19|20)\d\d")
CLOCK_TIME = pattern(r"(\d\d?):(\d\d)(?::\d\d)?")
# Without a word or a sign for "number", a short one may be the page's, as in "Law and Order 101".
_RECORD = pattern(
    rf"(?i:\b(?:{'|'.join(sorted(RECORD_WORDS))})"
    r"(?:s?[ -]?(?:no|nr|n°|nº|number|nummer|id)|(?! \d{3}$| \d{3} )))"
    r"[ .:#№]+([A-Z]*[-/]?\d[\w/-]{2,})"
)
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}
_COUNT = pattern(r"\d{1,9}|^[ivxl]{1,7}\b|\b[ivxl]{1,7}$")
_DIGIT_RUN = pattern(r"\d+")
_WORD = r"[^\W\d_]{1,8}"
_FOLIO = pattern(
    rf"\W*(?:(?P<page>{_WORD}?)(?:\.? |\.|(?=\d)))?(?P<number>\d{{1,6}}|[ivxl]{{1,7}})"
    rf"(?: ?(?P<after>{_WORD}))??(?:[ ,，]*(?:/|(?P<of>{_WORD})) ?\d+ ?(?P<last>{_WORD})?)?\W*"
)


@lru_cache(maxsize=4096)
def is_value(text: str) -> bool:
    """Whether the text is a figure with its signs, unit and error term, or the mark of a missing one."""
    return (_VALUE.fullmatch(text) or _PLACEHOLDER.fullmatch(text)) is not None


def is_plain_figure(text: str) -> bool:
    """Whether the text is one figure, with no more than a sign and a currency or a per cent sign."""
    return _PLAIN.fullmatch(text) is not None


def is_date(text: str) -> bool:
    """Whether the text is a date such as "12.03.2024", which has only the characters of a figure."""
    return _DATE.fullmatch(text) is not None


def is_full_date(text: str) -> bool:
    """Whether the text is only a date, such as "2024-03-12", "12 March 2024" or "Mar. 12, 2024"."""
    return bool(FULL_DATE.fullmatch(text) or _DATE_IN_WORDS.fullmatch(text))


def rough_value(text: str) -> float | None:
    """The value of a plain figure, if its commas only group thousands."""
    if not (match := _PLAIN.fullmatch(text)):
        return None
    try:
        return float(match["digits"].replace(",", "")) * (1 if match["sign"] in "+" else -1)
    except ValueError:
        return None


def is_currency(text: str) -> bool:
    """Whether the text is only a currency sign, or one after a minus, as in "-£"."""
    return 0 < len(text) <= 2 and text[-1] in CURRENCY_SIGNS and text[:-1] in "-−"


def whole_part(figure: str) -> str | None:
    """What stands before a figure's decimal point, or before the place where that would be."""
    match = _WHOLE_PART.fullmatch(figure)
    return match[1] if match else None


def is_period(text: str) -> bool:
    """Whether the text starts with a year or a date, or is a season such as "23/24". Those name columns."""
    season = _SEASON.fullmatch(text)
    return int(season[2]) - int(season[1]) == 1 if season else _PERIOD.match(text) is not None


def is_quantity(text: str) -> bool:
    """Whether the text is a figure that can fill a cell of the body, and no year or date."""
    return is_value(text) and not is_period(text)


def is_section_number(word: str) -> bool:
    """Whether the word is "2", "2.1" or "A.3", with or without a last full stop."""
    return _SECTION.fullmatch(word) is not None


def heading_number(line: str) -> str:
    """The "2.1", "IV.", "A." or "三、" with which a line starts as a section's heading does, or nothing."""
    match = _HEADING_NUMBER.match(line)
    return match[1] if match else ""


@lru_cache(maxsize=256)  # several tests ask about each line at the edge of a page
def page_number(text: str) -> int | None:
    """The number, if the text is no more than "7", "- vii -", "Page 7 of 12" or "第7页"."""
    match = _FOLIO.fullmatch(text)
    if not match or (match["of"] and match["of"].lower() not in OF_WORDS):
        return None
    words = {word.lower() for word in match.group("page", "after", "last") if word}
    is_unit = any(match[part] and match[part].isascii() for part in ("after", "last"))  # "7 s"
    return _count(match["number"]) if words <= PAGE_WORDS and not is_unit else None


def is_page_number(text: str) -> bool:
    return page_number(text) is not None


def record_number(line: str) -> str:
    """The "1042" of "Invoice No. 1042" or "Order #1042", or nothing."""
    match = _RECORD.search(line)
    return match[1] if match else ""


def counts_in(text: str) -> tuple[int, ...]:
    """The whole numbers in a line, with a Roman one at either end."""
    return tuple(map(_count, _COUNT.findall(text)))


def without_counts(text: str) -> str:
    """The text without the numbers that `counts_in` finds. Digits alone are much quicker to search for."""
    may_have_roman = text[:1] in _ROMAN or text[-1:] in _ROMAN
    return (_COUNT if may_have_roman else _DIGIT_RUN).sub("", text)


def digit_form(text: str) -> str:
    """The text with a zero for each run of digits, which dates and codes of one kind have in common."""
    return _DIGIT_RUN.sub("0", text)


def share_counting(numbers: Sequence[str], step: int) -> float:
    """The share of two or more whole numbers that exceed the one before by `step`, as line numbers do."""
    values = [int(number[-9:]) for number in numbers]
    return sum(lower - upper == step for upper, lower in pairwise(values)) / max(len(values) - 1, 1)


def _count(number: str) -> int:
    if number.isdecimal():
        return int(number)
    digits = [_ROMAN[letter] for letter in number]
    return sum(-digit if digit < following else digit for digit, following in pairwise([*digits, 0]))
