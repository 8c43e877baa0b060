"""What glyph names and private-use characters mean."""

import re
import unicodedata
from functools import lru_cache

from pdflayout.decode.fonts import encodings
from pdflayout.decode.fonts.published import published
from pdflayout.text.patterns import pattern


def _table(entries: str) -> dict[str, str]:
    words = entries.split()
    return dict(zip(words[::2], words[1::2], strict=True))


# Names from TeX's text, mathematics and AMS fonts that the Adobe Glyph List lacks or leaves private.
_TEX_NAMES = _table("""
    dotlessj ȷ visiblespace ␣ perthousandzero 0 hyphenchar - Germandbls SS Ng Ŋ ng ŋ suppress \u0337
    epsilon1 ϵ pi1 ϖ rho1 ϱ kappa1 ϰ digamma ϝ Digamma Ϝ lscript ℓ vector \u20d7 tie ⁀ star ⋆ flat ♭
    natural ♮ sharp ♯ slurbelow ⌣ slurabove ⌢ arrowhookleft ↪ arrowhookright ↩ arrowlefttophalf ↼
    arrowleftbothalf ↽ arrowrighttophalf ⇀ arrowrightbothalf ⇁ triangleright ▷ triangleleft ◁
    diamondmath ⋄ circleminus ⊖ circledivide ⊘ circledot ⊙ circlecopyrt ◯ equivasymptotic ≍
    precedesequal ⪯ followsequal ⪰ lessmuch ≪ greatermuch ≫ follows ≻ arrownortheast ↗ arrowsoutheast ↘
    arrownorthwest ↖ arrowsouthwest ↙ similarequal ≃ prime ′ owner ∋ triangle △ triangleinv ▽
    negationslash \u0338 mapsto ↦ Rfractur ℜ Ifractur ℑ latticetop ⊤ unionmulti ⊎ turnstileleft ⊢
    turnstileright ⊣ floorleft ⌊ floorright ⌋ ceilingleft ⌈ ceilingright ⌉ angbracketleft ⟨
    angbracketright ⟩ bardbl ‖ arrowbothv ↕ arrowdblbothv ⇕ wreathproduct ≀ coproduct ∐ unionsq ⊔
    intersectionsq ⊓ subsetsqequal ⊑ supersetsqequal ⊒ contintegral ∮ hat ˆ vextendsingle |
    vextenddouble ‖ radicalvertex │ radicaltp │ radicalbt √ arrowvertexdbl ‖ arrowtp ↑ arrowbt ↓
    arrowdbltp ⇑ arrowdblbt ⇓ bracehtipdownleft ⏞ bracehtipdownright ⏞ bracehtipupleft ⏟
    bracehtipupright ⏟ square □ squaresolid ■ squareplus ⊞ squareminus ⊟ squaremultiply ⊠ squaredot ⊡
    diamondsolid ◆ lozengesolid ⧫ trianglesolid ▲ triangledownsld ▼ trianglerightsld ▶ triangleleftsld ◀
    check ✓ circleR ® circleS Ⓢ maltesecross ✠ lessorequalslant ⩽ greaterorequalslant ⩾ lessorsimilar ≲
    greaterorsimilar ≳ defines ≜ forces ⊩ satisfies ⊨ subsetnoteql ⊊ supersetnoteql ⊋ notsubseteql ⊈
    notexistential ∄ notbar ∤ notturnstile ⊬ notsatisfies ⊭ planckover2pi ℏ planckover2pi1 ℏ
    complement ∁ measuredangle ∡ squiggleright ⇝ dblarrowheadright ↠ dblarrowheadleft ↞ squareimage ⊏
    squareoriginal ⊐ harpoonleftright ⇋ harpoonrightleft ⇌ harpoonupright ↾ multicloseleft ⋉
    multicloseright ⋊ trianglerightequal ⊵ triangleleftequal ⊴ precedesorcurly ≼ followsorcurly ≽
    llbracket ⟦ rrbracket ⟧ Yen ¥ rangedash – punctdash — nbhyphen - f_f_j ffj
""")
# Publishers' "Pi" fonts number their glyphs as in Linotype's catalogue.
_PI_NAMES = _table("""
    H11001 + H11002 − H11003 × H11004 ÷ H11005 = H11006 ± H11009 ∞ H11011 ∼ H11013 ≡ H11015 ≈ H11021 <
    H11022 > H11032 ′ H11033 ″ H11034 ° H11349 ≤ H11350 ≥ H18528 · H9003 Γ H9004 Δ H9018 Σ H9021 Φ H9023 Ψ
    H9024 Ω H9251 α H9252 β H9253 γ H9254 δ H9255 ε H9256 ζ H9257 η H9258 θ H9260 κ H9261 λ H9262 μ H9263 ν
    H9264 ξ H9266 π H9267 ρ H9268 σ H9270 τ H9273 χ H9274 ψ H9275 ω H9278 φ
""")
# TeX's extension font has each delimiter and operator in several sizes.
_TEX_SIZE = pattern(r"(?:[bB]igg?|text|display|wide|wider|widest)\Z")
_CODE_POINTS = pattern(r"uni((?:[0-9A-Fa-f]{4})+)|u([0-9A-F]{4,6})")

# Adobe's private-use characters for small capitals, old-style figures and pieces of tall signs.
_ADOBE_PRIVATE = {
    **{0xF700 + code: chr(code) for code in (*range(0x21, 0x7F), *range(0xA1, 0x100))},
    **dict(enumerate("‾⏐⎯®©™⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭", 0xF8E5)),
    **dict(enumerate("©®™1₨—¢¢,,$$--..abdeilmnorst˘ˇˆ˙˝łœ˛˚š˜ž", 0xF6D9)),
    0xF6BE: "ȷ",
}


def _by_code(codes: bytes, signs: str) -> dict[int, str]:
    return dict(zip(codes, signs, strict=True))


# The bullets, arrows and boxes that word processors use, by the number after the name of the font.
_WINGDINGS = {
    "": _by_code(
        b"\x22\x28\x2a\x46\x4a\x4c\x6c\x6d\x6e\x6f\x70\x71\x72\x73\x74\x75\x76\x77\x9e\x9f\xa0\xa1\xa7\xa8\xab"
        b"\xd8\xdf\xe0\xe1\xe2\xe7\xe8\xef\xf0\xfb\xfc\xfd\xfe",
        "✂☎✉☞☺☹●❍■□◻❑❒⬧⧫◆❖⬥·•▪○▪◻★➢←→↑↓←➔⇦⇨✗✓☒☑",
    ),
    "2": _by_code(
        b"OPQRSTijklmnopqrstuvwxyz{|}~\x96\x97\x98\x99\x9a\x9d\x9e\xa0\xa1\xa2\xa3\xa4\xad\xae\xaf\xbf\xea",
        "✗✓☒☑☒☒⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿••●○○⊙⦿▪▪■□□◆◆◇◆★",
    ),
    "3": _by_code(b'!"#$fghipqrstuvw|}\x81\x82\x83\x84\x86', "←→↑↓←→↑↓▲▼△▽◀▶◁▷◂▸▲▼◀▶➤"),
}
# The codes of Wingdings' bullets, ticks and boxes by their glyph numbers, which a subset keeps.
_GLYPH_NUMBERS = (56, 57, 58, 59, 121, 122, 131, 132, 133, 134, 136, 137, 139, 153, 190, 197, 198)
_GLYPH_CODES = b"\xfb\xfc\xfd\xfe\x9f\x6c\xa7\x6e\xa8\x6f\x72\x71\x75\x76\xd8\xdf\xe0"
_WINGDINGS_GLYPHS = dict(zip(_GLYPH_NUMBERS, _GLYPH_CODES, strict=True))
# Linux Libertine and Biolinum, common in papers, keep their further ligatures in the private-use area.
_LIBERTINE = {
    **dict(enumerate(("fb", "ffb", "ffh", "ffj", "ffk", "fft", "fh", "fj", "fk", "ft"), 0xE030)),
    **{0xE03C: "tt", 0xE048: "Qu", 0xE049: "Th"},
}
_SYMBOL_AREA = 0xF000  # where Windows puts the codes of symbol fonts
_SYMBOL_NAME = pattern(r"(?<![A-Za-z])Symbol")


@lru_cache(maxsize=2048)
def name_to_text(name: str) -> str | None:
    """The text of a glyph name such as `eacute`, `uni00E9`, `f_i`, `a.sc` or `summationdisplay`."""
    parts = [_component(part) for part in name.partition(".")[0].split("_")]
    return "".join(filter(None, parts)).translate(_ADOBE_PRIVATE) if all(parts) else None


def _component(name: str) -> str | None:
    adobe: dict[str, str] = published("glyphlist", "glyphname2unicode")
    if text := _TEX_NAMES.get(name) or adobe.get(name) or _PI_NAMES.get(name):
        return text
    if match := _CODE_POINTS.fullmatch(name):
        if match[1]:
            return bytes.fromhex(match[1]).decode("utf-16-be", "replace")
        return chr(int(match[2], 16)) if int(match[2], 16) <= 0x10FFFF else None
    if name in ("Th", "ft", "fj", "tt", "ti", "st", "ct", "tz", "fb", "fh", "fk", "fft", "ffj", "tti"):
        return name
    stem = _TEX_SIZE.sub("", name)
    return _TEX_NAMES.get(stem) or adobe.get(stem) if len(stem) > 2 else None


def dingbat_to_text(name: str) -> str | None:
    """The text of one of ZapfDingbats' names, `a1` to `a206`."""
    from fontTools.agl import toUnicode

    return toUnicode(name, isZapfDingbats=True) or None


def is_private_use(text: str) -> bool:
    return not text.isascii() and "Co" in map(unicodedata.category, text)


@lru_cache(maxsize=64)
def wingdings_of(font_name: str) -> dict[int, str]:
    """The signs of Wingdings, Wingdings 2 or Wingdings 3 by code, or none for another font."""
    match = re.search(r"wingdings[-_ ]?([23]?)", font_name, re.IGNORECASE)
    return _WINGDINGS[match[1]] if match else {}


def wingding_to_text(code: int, font_name: str) -> str:
    return " " if code == 32 else wingdings_of(font_name).get(code) or symbol_character(code)


def wingding_of_glyph(glyph: int, font_name: str) -> str | None:
    """The private-use character of a common glyph of Wingdings. Wingdings 2 and 3 have other glyphs."""
    code = _WINGDINGS_GLYPHS.get(glyph) if wingdings_of(font_name) is _WINGDINGS[""] else None
    return symbol_character(code) if code else None


def symbol_character(code: int) -> str:
    """The private-use character that stands for a code of a symbol font."""
    return chr(_SYMBOL_AREA + code)


def is_sign_font(font_name: str) -> bool:
    return "dings" in font_name.lower() or _SYMBOL_NAME.search(font_name) is not None


def from_private_use(text: str, font_name: str) -> str:
    """The standard form of private-use text, where the font or Adobe's convention settles it."""
    code = ord(text[0]) - _SYMBOL_AREA
    if len(text) == 1 and 0 <= code < 256:
        if wingdings_of(font_name):
            return wingding_to_text(code, font_name)
        if "dingbats" in font_name.lower():
            return encodings.ZAPF_DINGBATS.get(code, text)
        if _SYMBOL_NAME.search(font_name) or code in (0x20, 0xB7):
            return encodings.SYMBOL.get(code, text)
        if code == 0xA7:  # Word's square bullet, from a printer driver that renames fonts
            return "▪"
    if "LinLibertine" in font_name or "LinBiolinum" in font_name:
        return text.translate(_LIBERTINE)
    return text.translate(_ADOBE_PRIVATE)


# Some typesetting systems map each glyph of TeX's fonts to the character that has its code in ASCII. These
# fonts have no such characters. The "ffi" is a piece of a root's bar.
_TEX_CODES = (
    (
        pattern("CM_Maths_Extension|AdvP4C4E46"),
        _table("ffi ‾ p √ q √ r √ s √ t √ u │ v │ P ∑ X ∑ Q ∏ Y ∏ R ∫ Z ∫ h [ i ] n { o }"),
    ),
    (pattern("CM_Maths_Italic|AdvP4C4E51"), _table("; , : . = /")),
)


def from_tex_code(text: str, font_name: str) -> str:
    plain = "ffi" if text == "ﬃ" else text
    return next((table.get(plain, text) for name, table in _TEX_CODES if name.search(font_name)), text)


# Characters that share one glyph in many fonts, with the usual one first.
_SHARING_A_GLYPH = (
    "-\xad\u2010\u2011",
    "\u03bc\xb5",
    "\u03a9\u2126",
    "\u0394\u2206",
    "\xb7\u2219",
    ";\u037e",
)


def one_of_synonyms(text: str) -> str:
    """macOS maps a glyph to all the characters that it has, so one hyphen would be three."""
    if len(set(text)) < len(text):
        return text  # such as "--", which is two
    if len(text) == 2 and ord(text[1]) == _SYMBOL_AREA + ord(text[0]):
        return text[1]
    return next((group[0] for group in _SHARING_A_GLYPH if set(text).issubset(group)), text)


# Radicals that share a glyph with a character, and that Unicode gives no equivalent.
_RADICALS = str.maketrans(
    "⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻤⻥⻦⻧⻨⻩⻫⻬⻭⻮⻯⻰⻲",
    "民虎西见角贝车長长门青韦页风飞食马鬼鱼鸟卤麦黄斉齐歯齿竜龙亀",
)


def from_radical(text: str) -> str:
    """The character for a radical. Fonts map a glyph that is both to the first that they find."""
    return unicodedata.normalize("NFKC", text).translate(_RADICALS)
