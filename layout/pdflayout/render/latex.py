"""Write a formula's tree as LaTeX that needs only amsmath and amssymb.

Every command comes from this module. A character of the PDF is looked up or escaped, so it never starts one.
"""

import re
import unicodedata

from pdflayout.geometry.formula_tree import (
    Accented,
    Fenced,
    Fraction,
    Matrix,
    Node,
    Nodes,
    ParsedFormula,
    Root,
    Scripted,
    Sign,
    Space,
    text_of_sign,
)
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.linear import is_upright_letter
from pdflayout.text.patterns import pattern

_COMMANDS = {
    entry[0]: "\\" + entry[1:]
    for entry in re.findall(
        r"\S+",
        """αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa ϰvarkappa
        λlambda μmu µmu νnu ξxi πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon ϕphi φvarphi χchi ψpsi
        ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega
        ≤leq ≥geq ⩽leqslant ⩾geqslant ≦leqq ≧geqq ≠neq ≈approx ≃simeq ≅cong ≡equiv ∼sim ~sim ∝propto ≪ll ≫gg
        ≲lesssim ≳gtrsim ≺prec ≻succ ⪯preceq ⪰succeq ≼preccurlyeq ≽succcurlyeq ≍asymp ≜triangleq ≐doteq ∈in
        ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq ⊇supseteq ⊊subsetneq ⊑sqsubseteq ⊥perp ⟂perp ⊢vdash ⊨models ⊤top
        →to ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow ↦mapsto ⟶longrightarrow ↑uparrow
        ⟵longleftarrow ⟷longleftrightarrow ⟹Longrightarrow ⟸Longleftarrow ⟺Longleftrightarrow ⟼longmapsto
        ↓downarrow ↪hookrightarrow ⇌rightleftharpoons ⇄rightleftarrows ⇀rightharpoonup ↗nearrow
        ↘searrow ⇝rightsquigarrow ↠twoheadrightarrow ⇑Uparrow ⇓Downarrow ◁triangleleft ▷triangleright ⊣dashv
        ⊏sqsubset ⊐sqsupset ⊒sqsupseteq ⋈bowtie ⋉ltimes ⋊rtimes ⊞boxplus ⊠boxtimes ◇Diamond ∄nexists
        ∤nmid ✓checkmark
        ±pm ∓mp ×times ·cdot ⋅cdot ∙cdot •bullet ÷div ∗ast *ast ∘circ ◦circ ○circ ⊕oplus ⊗otimes ⊙odot ⊖ominus
        ∪cup ∩cap ∧wedge ∨vee ∖setminus ⊔sqcup ⊓sqcap ⊎uplus ⋆star ⋄diamond †dagger ‡ddagger ⊺intercal
        ∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ⋂bigcap ⋃bigcup ⋀bigwedge ⋁bigvee ⨀bigodot ⨁bigoplus
        ⨂bigotimes ⨄biguplus ⨆bigsqcup ∞infty ∂partial ∇nabla ∀forall ∃exists ∅emptyset ¬neg ℓell ℏhbar ℘wp
        ℵaleph ıimath ȷjmath √surd ∠angle △triangle □square ■blacksquare ∎blacksquare ∴therefore ∵because
        …ldots ⋯cdots ⋮vdots ⋱ddots ′prime ♯sharp ♭flat ⟨langle ⟩rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ‖|
        {{ }} %% ## && $$ __ \\backslash ^wedge""",
    )
}
_COMMANDS |= dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο−–‐∶", "ABEZHIKMNOPTXo---:", strict=True))
_COMMANDS |= dict.fromkeys("’'", r"\prime") | dict.fromkeys('″"', r"\prime\prime")
_COMMANDS |= {"≔": ":=", "°": r"{}^{\circ}", "`": r"\text{‘}"}
_COMMANDS |= {"⫫": r"\perp\!\!\!\perp", "⟦": r"[\![", "⟧": r"]\!]"}
_COMMANDS |= {"...": r"\ldots", "···": r"\cdots", "liminf": r"\liminf", "limsup": r"\limsup"}
_MARKS = {
    **{"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0307": "dot", "\u0308": "ddot"},
    **{"\u030c": "check", "\u0306": "breve", "\u0301": "acute", "\u0300": "grave", "\u030a": "mathring"},
    **{"\u20d7": "vec", "\u20d6": "overleftarrow", "⏞": "overbrace", "⏟": "underbrace"},
    **{signs.OVERLINE: "overline", signs.UNDERLINE: "underline"},
}
_WIDE_MARKS = {"hat": "widehat", "tilde": "widetilde", "bar": "overline", "vec": "overrightarrow"}
_STYLES = {
    **{"upright": "mathrm", "bold": "mathbf", "bold italic": "boldsymbol", "italic": "mathit"},
    **{"script": "mathcal", "blackboard": "mathbb", "fraktur": "mathfrak"},
}
_MATRICES = {"()": "pmatrix", "[]": "bmatrix", "{}": "Bmatrix", "||": "vmatrix", "‖‖": "Vmatrix"}
_DELIMITERS = frozenset("()[]{}|‖⟨⟩⌊⌋⌈⌉")
# A reader of Markdown that knows no formulas must not find a tag, a link or an address in one.
_MARKUP = pattern(r"<(?=[^\s}])|@(?=\S)|[]!](?=[(\[:])|:(?=[/A-Za-z])|[A-Za-z](?=\.[A-Za-z])|\\&(?=\S)")
_SAME_STYLE = pattern(r"(\\math(?:rm|bf|it|cal)\{)((?:\w|\\ )+)\}(\\ )?\1")
# The replacement character, and those for private use.
_UNKNOWN = pattern("[\ufffd\ue000-\uf8ff\U000f0000-\U000ffffd\U00100000-\U0010fffd]")
_ENDS_IN_COMMAND = pattern(r"\\[A-Za-z]+\Z")


def latex_of(formula: ParsedFormula) -> str | None:
    """None if its structure is in doubt, or the meaning of one of its glyphs is not known."""
    if not formula.is_sure or _UNKNOWN.search(formula.text):
        return None
    latex, count = _row(formula.nodes), 1
    while count:  # \mathrm{no}\ \mathrm{rain} becomes \mathrm{no\ rain}
        latex, count = _SAME_STYLE.subn(r"\1\2\3", latex)
    return _MARKUP.sub(r"\g<0> ", latex).strip()


def tag_of(formula: ParsedFormula) -> str:
    """The formula's number as a tag. It needs no escaping, since it has only letters, figures and stops."""
    number = (formula.number or "")[1:-1].replace("′", "'").replace("∗", "*")
    return number and rf" \tag{{{number}}}"


def _row(nodes: Nodes) -> str:
    text = ""
    for at, node in enumerate(nodes):
        part = _space(node, nodes[at - 1], nodes[at + 1]) if isinstance(node, Space) else _node(node)
        if at and part == r"\prime" and _is_apostrophe(node, nodes[at + 1 : at + 2]):
            part = r"\text{’}"
        text += " " * (part[:1].isalpha() and bool(_ENDS_IN_COMMAND.search(text[-20:]))) + part
    return text


def _is_apostrophe(node: Node, after: Nodes) -> bool:
    """Whether a typed ' stands inside a word or a figure, as in d'affaires and 1'200, and so is no prime."""
    return text_of_sign(node) != "′" and any(is_upright_letter(n) or text_of_sign(n).isdigit() for n in after)


def _space(space: Space, before: Node, after: Node) -> str:
    """A space beside a word or a figure is written out, since LaTeX adds its own only around signs."""
    if space.is_wide:
        return r" \quad "
    texts = text_of_sign(before), text_of_sign(after)
    if texts[1] in signs.PUNCTUATION:
        return ""
    has_word = any(len(text) > 1 and text.isalpha() and text not in signs.FUNCTIONS for text in texts)
    are_units = is_upright_letter(before) and is_upright_letter(after) and signs.FUNCTIONS.isdisjoint(texts)
    is_quantity = texts[0].isdigit() and texts[1].isalnum()
    if are_units or is_quantity or (has_word and signs.OPERATORS.isdisjoint(texts)):
        return r"\ "
    is_factor = texts[0] in signs.CLOSING and texts[1].isalpha() and texts[1] not in signs.FUNCTIONS
    return r"\," if is_factor else " "


def _node(node: Node) -> str:
    match node:
        case Sign():
            return _sign(node)
        case Scripted():
            return _scripted(node)
        case Fraction(numerator, denominator):
            return rf"\frac{{{_row(numerator)}}}{{{_row(denominator)}}}"
        case Root(body, degree):
            index = _row(degree) if _row(degree).isalnum() else f"{{{_row(degree)}}}"
            return rf"\sqrt{f'[{index}]' if degree else ''}{{{_row(body)}}}"
        case Accented(body, mark):
            is_wide = len(body) > 1 or len(text_of_sign(body[0])) > 1
            name = _WIDE_MARKS.get(_MARKS[mark], _MARKS[mark]) if is_wide else _MARKS[mark]
            return rf"\{name}{{{_row(body)}}}"
        case Fenced():
            return _fenced(node)
        case Matrix(_, is_aligned):
            return _environment("aligned", node) if is_aligned else rf"\substack{{{_cells(node)}}}"
    return " "


def _sign(sign: Sign) -> str:
    text = sign.text
    if text in _COMMANDS:
        is_bold = "bold" in sign.style and signs.is_greek(text)
        return rf"\boldsymbol{{{_COMMANDS[text]}}}" if is_bold else _COMMANDS[text]
    if text in signs.FUNCTIONS:
        return "\\" + text
    if text in signs.WITH_LIMITS:
        return rf"\operatorname*{{{text}}}"
    if text.isascii() and text.isalnum():
        is_plain = (sign.style == "italic" and len(text) <= 3) or (sign.style == "upright" and text.isdigit())
        return text if is_plain else rf"\{_STYLES[sign.style]}{{{text}}}"
    parts = unicodedata.normalize("NFD", text)
    if parts[1:] == signs.NEGATION:
        return r"\not " + _sign(Sign(parts[0]))
    if len(text) == 1 and (letter := signs.styled_letter(text)):
        return _sign(Sign(*letter))
    if len(text) == 1 and unicodedata.category(text)[0] in "PS":
        return text
    return rf"\text{{{''.join(char for char in text if not char.isascii() or char.isalnum())}}}"


def _scripted(node: Scripted) -> str:
    base, lower, upper, sign = _node(node.base), node.lower, node.upper, text_of_sign(node)
    is_operator = sign in signs.BIG_OPERATORS or sign in signs.WITH_LIMITS or isinstance(node.base, Accented)
    if node.is_stacked and not is_operator:
        if sign not in signs.RELATIONS:
            base = rf"\mathop{{{base}}}\limits"
        else:
            base = rf"\overset{{{_row(upper)}}}{{{base}}}" if upper else base
            return rf"\underset{{{_row(lower)}}}{{{base}}}" if lower else base
    elif isinstance(node.base, Scripted) or "^" in base[:3]:
        base = f"{{{base}}}"
    primes = len(upper) if all(each == Sign("′") for each in upper) else 0
    raised = f"^{{{_row(upper)}}}" if len(upper) > primes else ""
    return base + "'" * primes + (f"_{{{_row(lower)}}}" if lower else "") + raised


def _fenced(node: Fenced) -> str:
    left, body, right = node
    if len(body) == 1 and isinstance(matrix := body[0], Matrix):
        is_cases = left + right == "{" and len(matrix.rows[0]) <= 2
        if name := "cases" if is_cases else _MATRICES.get(left + right):
            return _environment(name, matrix)
        inside = _environment("matrix", matrix)
    else:
        inside = _row(body)
    if not _DELIMITERS.issuperset(left + right):
        return f"{_sign(Sign(left))} {inside} {_sign(Sign(right))}"
    return rf"\left{_sign(Sign(left))} {inside} \right{_sign(Sign(right)) if right else '.'}"


def _environment(name: str, matrix: Matrix) -> str:
    return rf"\begin{{{name}}} {_cells(matrix)} \end{{{name}}}"


def _cells(matrix: Matrix) -> str:
    """The rows. One that starts with [ gets {} before it, or LaTeX would read it as an option."""
    rows = (" & ".join(map(_row, row)).strip() for row in matrix.rows)
    return r" \\ ".join("{}" * row.startswith("[") + row for row in rows)
