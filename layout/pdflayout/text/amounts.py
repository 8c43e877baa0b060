"""Read one printed figure as a number. `number_columns` decides which columns are read so.

1,234.50   1.234,50   33 003   $ 5   12 kr   12%   120.–      positive
-5   (1,528)   189,00-   △300   200.00 CR                     negative
1,234                                                         thousands or three decimals, by the mark
"""

import re
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from pdflayout.text.numbers import CURRENCY_NAME, CURRENCY_SIGNS
from pdflayout.text.patterns import pattern

_MINUS = "-−–－"
# The cent sign is left out, since 50¢ under $1.20 is not 50.
_CURRENCY = rf"[A-Z]{{0,2}}[{CURRENCY_SIGNS}](?<![¢￠])|{CURRENCY_NAME}"
_PARTS = pattern(
    rf"(?P<before>(?:[{_MINUS}△(+ ]|{_CURRENCY}){{0,6}}+)(?P<digits>\.?[0-9](?:[0-9.,'’ ]{{0,30}}[0-9])?)"
    rf"(?:(?P<exponent>[eE][-−+]?[0-9]{{1,2}})|(?P<no_cents>[.,])[{_MINUS}—]{{1,2}})?"
    rf"(?P<after>(?:[{_MINUS})% ]|{_CURRENCY}){{0,6}})(?P<side>[CD][Rr]\.?|[cd]r\.?)?"
)
_PREFIX = pattern(rf"[{_MINUS}(]?(?:{_CURRENCY}|R|S/)|\(")
_SHAPES = {
    mark: re.compile(
        rf"(?P<whole>0|[1-9]\d*|[1-9]\d{{0,2}}(?P<group>[{other}'’ ])(?:\d{{3}}(?P=group))*\d{{3}}"
        rf"{indian})?(?:\{mark}(?P<fraction>\d+))?"
    )
    for mark, other, indian in ((".", ",", r"|[1-9]\d?(?:,\d\d)+,\d{3}"), (",", ".", ""))
}
_UNITS = r"[kcmµ]?m|[kmµ]?g|m?[lL]|ha|[kMG]Wh?|°C|[mb]illion\w*|bn|Mio|Mrd"
_IN_PROSE = pattern(
    rf"(?<![\w.,])(?P<currency>(?:{_CURRENCY}) ?)?(?P<figure>\d+(?:[.,]\d+)+)(?![.,]?\d)"
    rf"(?P<unit> ?(?:%|{_CURRENCY}|{_UNITS})(?![\w'’]))?"
)
_AGREEMENT = 9  # One decimal mark must have over this many times the votes of the other.


class Amount(NamedTuple):
    """A number, and how it was printed."""

    value: Decimal  # of a percentage, the hundredth part
    decimals: int
    is_grouped: bool
    is_percentage: bool
    has_exponent: bool
    currency: tuple[str, str]  # before and after it
    sign: str  # "-", "(", "△", "CR" or "DR" as printed, or nothing


def may_precede_figure(word: str) -> bool:
    """Whether the word is only what an amount may start with, as "CHF", "-R$" and "(" are."""
    return _PREFIX.fullmatch(word) is not None


def is_missing(text: str) -> bool:
    """Whether a cell is empty, or has only a dash."""
    return text.strip(CURRENCY_SIGNS + " %") in ("", "--", *_MINUS, "—")


@lru_cache(maxsize=4096)
def readings(text: str) -> dict[str, Amount]:
    """The number that a cell holds, for each decimal mark with which it can be read."""
    parts = _PARTS.fullmatch(text)
    return {mark: amount for mark in _SHAPES if (amount := _amount(parts, mark))} if parts else {}


def _amount(parts: re.Match[str], mark: str) -> Amount | None:
    shape = _SHAPES[mark].fullmatch(parts["digits"])
    if not shape or parts["no_cents"] not in (None, None if shape["fraction"] else mark):
        return None
    before, after = parts["before"], parts["after"]
    whole, fraction = re.sub(r"\D", "", shape["whole"] or "0"), shape["fraction"] or ""
    signs = re.findall(rf"[{_MINUS}△(+]", before + after) + [parts["side"]] * bool(parts["side"])
    # A dash after a figure is a minus only after cents: "18-" is an open range, and "¥1,200-" is positive.
    has_stray_dash = len(fraction) != 2 and any(dash in after for dash in _MINUS)
    is_balanced = before.count("(") == after.count(")")
    if len(signs) > 1 or has_stray_dash or not is_balanced or len(whole + fraction) > sys.float_info.dig:
        return None
    sign = re.sub(f"[{_MINUS}]", "-", "".join(signs)).lstrip("+")
    value = Decimal(f"{whole}.{fraction}{(parts['exponent'] or '').replace('−', '-')}")
    return Amount(
        (value if sign[:1] in "Dd" else -value).scaleb(-2 * ("%" in after)),
        len(fraction),
        len(whole) < len(shape["whole"] or ""),
        "%" in after,
        bool(parts["exponent"]),
        (before.strip(f"(+△ {_MINUS}"), after.strip(f")% {_MINUS}")),
        sign,
    )


def decimal_mark(lines: Iterable[str]) -> str | None:
    """The decimal mark of running text, by its quantities: "2.5 kg", "3,1 %", "$1,200" or "1.234,50".

    A bare figure has no vote, since it may be a section (3.1), a time (10.30) or a citation (4,5).
    """
    votes = []
    for match in _IN_PROSE.finditer("\n".join(lines)):
        figure, currency = match["figure"], (match["currency"] or "").strip()
        marks = list(readings(figure))
        if len(marks) == 1 and (currency or match["unit"] or ("." in figure and "," in figure)):
            votes += marks
        elif marks and currency in ("$", "£") and "," in figure:
            votes.append(".")
    return agreed_mark(votes)


def agreed_mark(votes: Sequence[str | None]) -> str | None:
    """The decimal mark on which nearly all of the votes agree."""
    fewer, more = sorted(_SHAPES, key=votes.count)
    return more if votes.count(more) > _AGREEMENT * votes.count(fewer) else None
