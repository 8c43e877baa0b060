"""The named encodings of simple fonts, each from code to text."""

from pdflayout.pdf.text_strings import PDF_DOC_SIGNS

Encoding = dict[int, str]


def _runs(*runs: tuple[int, str]) -> Encoding:
    """An encoding from runs of consecutive codes, in which NUL marks an unused one."""
    return {code: char for first, run in runs for code, char in enumerate(run, first) if char != "\0"}


def _from_codec(codec: str) -> Encoding:
    chars = bytes(range(32, 256)).decode(codec, "replace")
    return {code: char for code, char in enumerate(chars, 32) if char not in "\x7f\ufffd"}


STANDARD = _from_codec("ascii") | _runs(
    (39, "’"),
    (96, "‘"),
    (161, "¡¢£⁄¥ƒ§¤'“«‹›ﬁﬂ\0–†‡·\0¶•‚„”»…‰\0¿\0`´ˆ˜¯˘˙¨\0˚¸\0˝˛ˇ—"),
    (225, "Æ\0ª\0\0\0\0ŁØŒº\0\0\0\0\0æ\0\0\0ı\0\0łøœß"),
)
PDF_DOC = {code: chr(code) for code in (*range(32, 127), *range(161, 256)) if code != 0xAD} | PDF_DOC_SIGNS
# Spare codes show a bullet, and the soft hyphen's code a hyphen.
WIN_ANSI = dict.fromkeys(range(127, 160), "•") | _from_codec("cp1252") | {0xAD: "-"}
MAC_ROMAN = _from_codec("mac_roman") | {0xDB: "¤"}

SYMBOL = _runs(
    (32, " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"),
    (160, "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"),
    (224, "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪\0⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"),
)
# Unicode's Dingbats block follows this font, except for the signs that it already had elsewhere.
ZAPF_DINGBATS = {
    **{code: chr(0x2700 + code - 32) for code in range(33, 127)},
    **{code: chr(0x2768 + code - 128) for code in range(128, 142)},
    **{code: chr(0x2700 + code - 64) for code in range(161, 255) if code != 240},
    **dict(zip(b" %*+Hlnstuw\xd5\xd6\xd7", " ☎☛☞★●■▲▼◆◗→↔↕", strict=True)),
    **_runs((168, "♣♦♥♠①②③④⑤⑥⑦⑧⑨⑩")),
}
# Small capitals are given as lower case, and old-style, superior and inferior signs as plain ones.
MAC_EXPERT = _runs(
    (32, " !˝¢$$&´⁽⁾‥․,-.⁄0123456789:;\0—\0?\0\0\0\0ð\0\0¼½¾⅛⅜⅝⅞⅓⅔\0\0\0\0\0\0ﬀﬁﬂﬃﬄ₍\0₎ˆ-"),
    (96, "`abcdefghijklmnopqrstuvwxyz₡1₨˜\0\0a¢\0\0\0\0áàâäãåçéèêëíìîïñóòôöõúùûü"),
    (160, "\0⁸₄₃₆₈₇š\0¢₂\0¨\0ˇo₅\0,.ý\0$\0\0þ\0₉₀žæø¿₁ł\0\0\0\0\0\0¸\0\0\0\0\0œ‒-\0\0\0\0¡\0ÿ\0¹²³⁴⁵⁶⁷⁹⁰"),
    (228, "ert\0\0isd\0\0\0\0\0l˛˘¯bⁿm,.˙˚"),
)
# Bitmap fonts from TeX name no glyphs. Its two text encodings put their ligatures at different codes.
TEX_OLD = _runs(
    (0, "ΓΔΘΛΞΠΣΥΦΨΩﬀﬁﬂﬃﬄıȷ`´ˇ˘¯˚¸ßæœøÆŒØ"), (34, "”"), (39, "’"), (92, "“"), (96, "‘"), (123, "–—˝˜¨")
)
TEX_CORK = _runs(
    (16, "“”„«»–—"),
    (25, "ıȷﬀﬁﬂﬃﬄ"),
    (39, "’"),
    (96, "‘"),
    (127, "-ĂĄĆČĎĚĘĞĹĽŁŃŇŊŐŔŘŚŠŞŤŢŰŮŸŹŽŻĲİđ§ăąćčďěęğĺľłńňŋőŕřśšşťţűůÿźžżĳ¡¿£"),
    (215, "Œ"),
    (247, "œ"),
    (255, "ß"),
)

NAMED = {
    "StandardEncoding": STANDARD,
    "WinAnsiEncoding": WIN_ANSI,
    "MacRomanEncoding": MAC_ROMAN,
    "MacExpertEncoding": MAC_EXPERT,
    "PDFDocEncoding": PDF_DOC,
    "SymbolEncoding": SYMBOL,
    "ZapfDingbatsEncoding": ZAPF_DINGBATS,
}
