"""How raised and lowered characters are written in plain text, so that flattening them changes no meaning."""

from pdflayout.text.languages import ORDINAL_ENDINGS
from pdflayout.text.patterns import pattern

_RAISED = dict(
    zip(
        "0123456789+-−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVWβγδθφχ",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵝᵞᵟᶿᵠᵡ",
        strict=True,
    )
)
_LOWERED = str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋")
_INDICES = dict(
    zip("0123456789+-−–=(),aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎,ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
_WORD = pattern(r"[a-z]{2}(?<![i-n]{2})|[a-z]{3}")  # "ij" is two indices
RAISED_LETTERS = "".join(char for plain, char in _RAISED.items() if plain.isalpha())
# These are read as raised wherever they stand.
_MARKS = "$&*∗⋆†‡§¶#‖′″'’°◦∘®™©℠☯✉,;\ufffd"
_FIGURE = pattern(r"[-−+]?\d[\d,]*")
_ENDS_A_FIGURE = pattern(r"\d[.,]?$")
_UNIT_OF_LENGTH = pattern(r"(?:\b|\d)(?:[kdcmµμn]m|ft|yd)$|(?:\d ?|/)(?:m|in|mi)$")
_MILLIONS = pattern(r"[$£€¥] ?[\d.,]+ ?m+$")  # After "£12m", a raised 2 marks a note and is no square.
_TEMPERATURE_SCALE = pattern(r" ?[CF](?![^\W\d])")
_CITATION = pattern(r"\[.*\][.,]?")


def is_figure_script(script: str, before: str, after: str) -> bool:
    """Whether a figure would join another: 10⁶ is not 106. `before` and `after` are what touches it."""
    return bool(_FIGURE.fullmatch(script) and (_ENDS_A_FIGURE.search(before) or after[:1].isdigit()))


def is_degree_sign(script: str, before: str, after: str) -> bool:
    """Whether a raised o or ring is typed for °, as in 25 °C. Without a scale, it may be 1º or Nº."""
    if script not in ("o", "O", "◦", "∘", "º", "0") or not _TEMPERATURE_SCALE.match(after):
        return False
    # A raised zero is an exponent if it touches a figure, as in a charge of 10⁰ C.
    return (after[0] != " " and before[-1:] in " ([") if script == "0" else not before[-1:].isalpha()


def lowered(script: str) -> str:
    return script.translate(_LOWERED)


def subscript(index: str) -> str:
    """The subscript of a formula. A word stands between _( and ), since lowered letters are hard to read."""
    if not _WORD.search(index) and all(char in _INDICES for char in index):
        return "".join(map(_INDICES.__getitem__, index))
    return f"_{index}" if len(index) == 1 and not index.isalnum() else f"_({index})"


def superscript(exponent: str) -> str:
    """The superscript of a formula, which is never flattened."""
    chars = [char if char in "*∗†‡′″'" else "°" if char in "◦∘" else _RAISED.get(char) for char in exponent]
    return f"^({exponent})" if None in chars else "".join(filter(None, chars))


def raised(script: str, before: str, after: str) -> str:
    """A superscript as it is written: as it is, in Unicode's raised forms, or between ^( and )."""
    if _reads_right_flat(script, before, after):
        return script
    chars = [char if char in _MARKS else _RAISED.get(char.replace("–", "−")) for char in script]
    for at in range(1, len(script) - 1):
        if script[at] in "-–" and script[at - 1].isdigit() and script[at + 1].isdigit():
            chars[at] = script[at]  # The dash of a range, as in "¹²–¹⁵", is no minus.
    if script[-1] == ".":  # A full stop after the raised characters stays on the baseline.
        chars[-1] = "."
    return f"^({script})" if None in chars else "".join(filter(None, chars))


def _reads_right_flat(script: str, before: str, after: str) -> bool:
    """Whether it means the same when flat, as in km2, 1st, [12] and LaTeX, or is a sign by itself."""
    return bool(
        (script in ("2", "3") and _UNIT_OF_LENGTH.search(before) and not _MILLIONS.search(before))
        or (script in ORDINAL_ENDINGS and before[-1:].isdigit() and len(script) > 1)
        or _CITATION.fullmatch(script)
        or (script.isupper() and len(script) == 1 and before[-1:].isupper() and after[:1].isupper())
        or not (before.strip() or after or any(char in _RAISED for char in script))
    )
