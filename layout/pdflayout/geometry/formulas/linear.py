"""Write a formula on one line, so that it keeps its meaning: (a+b)/(2h), √(g+k), xᵢ₋₁, x_(tr)."""

import unicodedata
from collections.abc import Sequence

from pdflayout.geometry.formula_tree import (
    Accented,
    Fenced,
    Fraction,
    Matrix,
    Node,
    Nodes,
    Root,
    Scripted,
    Sign,
    Space,
    core_of,
    text_of_sign,
)
from pdflayout.geometry.formulas import signs
from pdflayout.text.patterns import pattern
from pdflayout.text.raising import subscript, superscript

_NUMBER = pattern(r"\d+(?:[.,]\d+)*")
_FIGURES_FRACTION = pattern(r"\d+/\d+[°′″]*")  # the marks are units and no exponents, as in 22 1/2°
_LAST_INDEX = pattern(r"_\((\w)\)\Z")
_NO_OPERANDS = signs.OPERATORS - {"/"} | signs.PUNCTUATION
_ROOTS = {"": "√", "3": "∛", "4": "∜"}
_UNICODE_ALPHABETS = {"blackboard": "DOUBLE-STRUCK", "script": "SCRIPT", "fraktur": "FRAKTUR"}


def linear(nodes: Nodes) -> str:
    """The formula on one line, with the spaces that the page has."""
    return "".join(linear_parts(nodes))


def linear_parts(nodes: Nodes, is_tight: bool = False) -> list[str]:
    """The text of each node. In a tight part, such as a numerator, only words have spaces around them."""
    parts = []
    for at, node in enumerate(nodes):
        if isinstance(node, Sign):
            parts.append(letter(node))
        elif isinstance(node, Space):
            parts.append(" " * (not is_tight or node.is_wide or _need_space(*_neighbours(nodes, at))))
        elif isinstance(node, Root) and _is_factor(_neighbours(nodes, at)[1], signs.CLOSING):
            parts.append(_root(node, in_brackets=True))  # √2 x must not read as √(2x)
        elif isinstance(core_of(node), Fraction):
            parts.append(_fraction_among(nodes, at))
        else:
            parts.append(_text(node, is_tight))
    for at, part in enumerate(parts):
        # x_q is enough for x_(q), unless a letter follows.
        if "_(" in part and not "".join(parts[at + 1 : at + 3])[:1].isalnum():
            parts[at] = _LAST_INDEX.sub(r"_\1", part)
    return parts


def _fraction_among(nodes: Nodes, at: int) -> str:
    """The text of the fraction at `at`, set apart from its neighbours.

    Brackets keep a/b x from reading as a/(bx), and spaces keep 3 1/2 from reading as 31/2.
    """
    text, (before, after) = _text(nodes[at], is_tight=True), _neighbours(nodes, at)
    if isinstance(nodes[at], Scripted) and not _FIGURES_FRACTION.fullmatch(text):
        return text  # it has brackets already
    is_product = _is_factor(after, signs.CLOSING) or _is_factor(before, signs.OPENING | signs.BIG_OPERATORS)
    is_divided = any(node and text_of_sign(node) in ("/", "÷") for node in (before, after))
    if is_divided or (is_product and not _FIGURES_FRACTION.fullmatch(text)):
        return f"({text})"
    sides = nodes[at - 1 : at], nodes[at + 1 : at + 2]
    return text.join(" " * _is_operand(_neighbour(side), signs.FENCES) for side in sides)


def letter(sign: Sign) -> str:
    """A sign's text. ℝ and 𝒪 mean other things than R and O and are kept; italics and bold are dropped."""
    if sign.style in _UNICODE_ALPHABETS and len(sign.text) == 1 and sign.text.isascii():
        case = "CAPITAL" if sign.text.isupper() else "SMALL"
        for prefix in ("MATHEMATICAL ", ""):
            try:
                return unicodedata.lookup(f"{prefix}{_UNICODE_ALPHABETS[sign.style]} {case} {sign.text}")
            except KeyError:
                continue
    return sign.text


def is_upright_letter(node: Node) -> bool:
    """Two of these keep the space between them, since the units m K are not mK."""
    core = core_of(node)
    return isinstance(core, Sign) and core.style == "upright" and core.text.isascii() and core.text.isalpha()


def tight(nodes: Nodes) -> str:
    if len(nodes) == 1 and isinstance(nodes[0], Sign):  # as most scripts are
        return letter(nodes[0])
    return "".join(linear_parts(nodes, is_tight=True))


def _text(node: Node, is_tight: bool) -> str:
    match node:
        case Sign():
            return letter(node)
        case Scripted():
            return _scripted(node, is_tight)
        case Fraction(numerator, denominator):
            upper = _grouped(numerator, _is_product(numerator))
            return f"{upper}/{_grouped(denominator, _is_single_term(denominator))}"
        case Root():
            return _root(node, not _is_single_term(node.body) or isinstance(node.body[-1], Scripted))
        case Accented(body, mark):
            return _accented(body, mark)
        case Fenced(left, body, right):
            return left + "".join(linear_parts(body, is_tight)) + (right or "}")
        case Matrix(rows):
            return "; ".join(", ".join(linear(cell).rstrip(",") for cell in row) for row in rows)
    return " "


def _scripted(node: Scripted, is_tight: bool) -> str:
    base = node.base
    text, lower = _text(base, is_tight), tight(node.lower)
    upper = superscript(tight(node.upper)) if node.upper else ""
    is_split = isinstance(base, (Fraction, Root)) and not _FIGURES_FRACTION.fullmatch(text + lower + upper)
    if is_split or (isinstance(base, Scripted) and base.upper):
        text = f"({text})"
    is_element = isinstance(base, Sign) and base.style == "upright" and "A" <= text[0] <= "Z"
    lower = lower if not lower or (is_element and lower.isdigit()) else subscript(lower)
    return text + upper + lower if not upper.strip("′″∗*†") else text + lower + upper


def _root(root: Root, in_brackets: bool) -> str:
    degree, body = tight(root.degree), tight(root.body)
    sign = _ROOTS.get(degree) or f"({superscript(degree)}√)"
    return f"{sign}({body})" if in_brackets else sign + body


def _accented(body: Nodes, mark: str) -> str:
    text = tight(body)
    if mark in signs.BRACES:
        return f"({linear(body)}){mark}"
    # A bar over all of x² is not the bar of x̄², so it marks every character.
    covers_power = mark == signs.OVERLINE and any(isinstance(node, Scripted) and node.upper for node in body)
    if len(body) == 1 and not covers_power and len(text_of_sign(body[0])) == 1:
        plain = text[0].translate(str.maketrans("ıȷ", "ij"))
        return unicodedata.normalize("NFC", plain + mark.replace(signs.OVERLINE, "\u0304")) + text[1:]
    if mark in (signs.OVERLINE, signs.UNDERLINE):
        return "".join(char + mark for char in text)
    return f"({text}){mark}"


def _grouped(nodes: Nodes, needs_no_brackets: bool) -> str:
    return tight(nodes) if needs_no_brackets else f"({tight(nodes)})"


def _is_single_term(nodes: Nodes) -> bool:
    """Whether the nodes are one number, one letter or word, or one pair of brackets."""
    if len(nodes) == 1:
        core = core_of(nodes[0])
        is_product = isinstance(core, Sign) and core.style == "italic" and len(core.text) > 1
        return not is_product and not isinstance(core, Fraction | Matrix)
    texts = list(map(text_of_sign, nodes))
    has_brackets = texts[0] in signs.OPENING and texts[-1] in signs.CLOSING
    is_enclosed = has_brackets and signs.FENCES.isdisjoint(texts[1:-1])
    are_digits = all(texts) and all(isinstance(node, Sign) for node in nodes[:-1])  # unlike those of 2ᵃ3ᵇ
    return is_enclosed or (are_digits and bool(_NUMBER.fullmatch("".join(texts))))


def _is_product(nodes: Nodes) -> bool:
    """Whether the nodes are only factors: no space, and no operator, function or fraction unbracketed."""
    depth = 0
    for node in nodes:
        text = text_of_sign(node)
        depth += (text in signs.OPENING) - (text in signs.CLOSING)
        is_loose = text in signs.OPERATORS or text in signs.BIG_OPERATORS or text in signs.FUNCTIONS
        if not depth and (is_loose or isinstance(node, Fraction)):
            return False
    return " " not in tight(nodes)


def _neighbours(nodes: Nodes, at: int) -> tuple[Node | None, Node | None]:
    return _neighbour(nodes[max(at - 2, 0) : at][::-1]), _neighbour(nodes[at + 1 : at + 3])


def _neighbour(nodes: Sequence[Node]) -> Node | None:
    """The first node that is not a space, or None if a wide space comes before it."""
    node = next((node for node in nodes if node != Space(False)), None)
    return None if isinstance(node, Space) else node


def _is_operand(node: Node | None, excluded: frozenset[str]) -> bool:
    return node is not None and text_of_sign(node) not in _NO_OPERANDS and text_of_sign(node) not in excluded


def _is_factor(node: Node | None, excluded: frozenset[str]) -> bool:
    if isinstance(node, Sign) and node.style == "upright" and node.text.islower() and len(node.text) > 1:
        return node.text in signs.FUNCTIONS  # any other word is prose
    return _is_operand(node, excluded)


def _need_space(before: Node | None, after: Node | None) -> bool:
    if not (_is_operand(before, signs.OPENING) and _is_operand(after, signs.FENCES)):
        return False
    nodes = [node for node in (before, after) if node]
    texts = list(map(text_of_sign, nodes))
    return (
        any(len(text) > 1 for text in texts)
        or any(isinstance(core_of(node), Fraction) for node in nodes)  # 1 1/2 is not 11/2
        or all(map(is_upright_letter, nodes))
        or (texts[0].isalnum() and texts[1].isdigit())
        or texts[0] in signs.BIG_OPERATORS
    )
