"""Find text whose characters are not the ones on the page, without knowing any language.

A font that claims the wrong letters gives itself away twice. Its widths do not fit: an `i` is as wide as
an `m`. And its text has no words: `7KH TXLFN` or `!"#$%&"'`. Formulas, code and tables of figures have
no words either, but their widths fit, so both signs are needed. Where widths say nothing, as in a
typewriter font, only text that is far stranger than code is taken for gibberish.
"""

import numpy as np

from pdflayout.base.arrays import where
from pdflayout.base.content import Floats, Glyphs, Mask, PageContent
from pdflayout.base.measures import NARROWEST_SPACE
from pdflayout.text.cleaning import UNKNOWN
from pdflayout.text.patterns import pattern
from pdflayout.text.widths import USUAL_WIDTHS

_PRIVATE_USE = 0xE000
# Shares of the page's glyphs. Unknown symbols may be a third of a page of mathematics, but they are
# scattered, whereas unreadable prose comes in long runs.
_MIN_BAD_SHARE = 0.5
_MIN_BAD_SHARE_IN_RUNS = 0.25
_MIN_RUN = 16
_MIN_VARIETY = 8  # different glyphs; bullets, leaders and tick boxes have fewer

_MIN_SAMPLE = 24  # glyphs of one font
_MIN_KINDS = 10  # different characters among them
# Text with this share of small letters, of which this share are vowels, is prose. Most pages stop here.
_PROSE_LOWER_CASE = 0.55
_VOWEL_SHARE = (0.28, 0.62)
# The correlation of a font's widths with the usual ones is above 0.7 for any real alphabet.
_MAX_MISFIT = 0.4
_MAX_CHANCE_FIT = 0.65  # the benefit of the doubt ends where many glyphs are unknown too
_MIN_WIDTH_SPREAD = 0.08  # relative to the mean; less is a typewriter font
_MAX_WORD_SHARE = 0.45  # of glyphs in pronounceable words and in numbers
_MIN_STRANGE_PAIRS = 0.5
_MIN_SERIAL_FILL = 0.85  # of a range of codes, which a subset font gives out one after another
_MIN_UNKNOWN_SHARE = 0.08  # in a font without words: its spaces or commonest letters have control codes
# Of glyphs in the upper half of Latin-1, where Cyrillic, Greek and serial codes land. Icelandic has 0.15.
_MIN_ACCENTED_SHARE = 0.45

_USUAL_WIDTH = np.array([USUAL_WIDTHS.get(chr(code), 0.0) for code in range(256)])
# For each ASCII code and one more for the rest: 1 for a small consonant, 2 a small vowel, 3 the space.
_KIND = np.array([3 if char == " " else char.islower() + (char in "aeiouy") for char in map(chr, range(129))])

_TOKEN = pattern(r"""(?<!\S)[(\["'“‘$]{0,2}+(?:([A-Za-zÀ-ɏ’'-]++)|[\d.,:/%-]++)[.,;:!?)\]"”%]{0,3}+(?!\S)""")
_UNPRONOUNCEABLE = pattern(r"[a-z][A-Z]|(?i:[b-df-hj-np-tv-xz]{5}|q(?!u)|\A[b-df-hj-np-tv-xz]{2,}\Z)")
_RARE = r"""[!"#$%&'*+;<=>?@\\^`|~¡-¿×÷ƒˆ˜†-•‰‹›€™]"""
_STRANGE_PAIR = pattern(rf"(?=(\S)(?!\1)\S)(?={_RARE}|.{_RARE}|[a-z][A-Z])")


def is_unmapped(content: PageContent) -> bool:
    """Whether much of the page's text has no known meaning, or is gibberish."""
    glyphs = content.glyphs
    code = glyphs.code
    garbled = _garbled_fonts(glyphs)
    if not garbled.any() and code.max(initial=0) < _PRIVATE_USE:
        return False
    inked = code != 32
    private = ((code >= _PRIVATE_USE) & (code <= 0xF8FF)) | (code >= 0xF0000)
    bad = (private | (code == ord(UNKNOWN)))[inked]
    if bad.all():
        return len(bad) > 0
    if bad.any() and content.unknown_codes + len(set(code[private].tolist())) < _MIN_VARIETY:
        bad[:] = False
    bad |= garbled[glyphs.font[inked]]
    if not bad.any():
        return False
    edges = where(np.diff(bad, prepend=False, append=False))
    runs = edges[1::2] - edges[::2]
    in_runs = runs[runs >= _MIN_RUN].sum() / len(bad)
    return bool(bad.mean() >= _MIN_BAD_SHARE or in_runs >= _MIN_BAD_SHARE_IN_RUNS)


def _garbled_fonts(glyphs: Glyphs) -> Mask:
    kinds = glyphs.font * 4 + _KIND.take(glyphs.code, mode="clip")
    others, consonants, vowels, _ = np.bincount(kinds, minlength=4 * len(glyphs.fonts)).reshape(-1, 4).T
    lower = consonants + vowels
    totals = lower + others
    prose = (lower >= _PROSE_LOWER_CASE * totals) & (vowels >= _VOWEL_SHARE[0] * lower)
    prose &= vowels <= _VOWEL_SHARE[1] * lower
    garbled = np.zeros(len(totals), bool)
    if totals[~prose].sum() >= _MIN_BAD_SHARE_IN_RUNS * totals.sum():
        order = glyphs.font.argsort(kind="stable")
        edges = glyphs.font[order].searchsorted(np.arange(len(totals) + 1))
        for font in where(~prose & (totals >= _MIN_SAMPLE)).tolist():
            garbled[font] = _is_garbled(glyphs.take(order[edges[font] : edges[font + 1]]))
    return garbled


def _is_garbled(glyphs: Glyphs) -> bool:
    """Whether the text of one font is gibberish."""
    code = glyphs.code[glyphs.code != 32]
    if len(set(code[:1000].tolist())) < _MIN_KINDS:
        return False
    unknown = np.mean(code == ord(UNKNOWN))
    if np.mean((code > 0x24F) & (code != ord(UNKNOWN))) > 0.5:
        return False  # another script, or symbols
    if np.mean((code > 0xA0) & (code <= 0xFF)) >= _MIN_ACCENTED_SHARE:
        return True
    fit = _width_fit(glyphs)
    if fit is not None and fit > (_MAX_CHANCE_FIT if unknown >= _MIN_UNKNOWN_SHARE else _MAX_MISFIT):
        return False
    text = _with_spaces(glyphs)
    if _word_share(text) > _MAX_WORD_SHARE:
        return False
    if fit is not None or unknown >= _MIN_UNKNOWN_SHARE:
        return True
    kinds = set(code[code < 0x7F].tolist()) or {0}
    is_serial = len(kinds) >= _MIN_SERIAL_FILL * (max(kinds) - min(kinds) + 1)
    return is_serial and len(_STRANGE_PAIR.findall(text)) >= _MIN_STRANGE_PAIRS * len(code)


def _width_fit(glyphs: Glyphs) -> float | None:
    """The correlation of the characters' widths with the usual ones, or None where widths say nothing."""
    code = np.minimum(glyphs.code, 255).astype(np.intp)
    width = glyphs.advance / glyphs.size
    counts = np.bincount(code, minlength=256)
    means: Floats = np.bincount(code, width, 256) / np.maximum(counts, 1)
    known = (counts > 0) & (_USUAL_WIDTH > 0) & (means > 0)
    stated, usual = means[known], _USUAL_WIDTH[known]
    if len(stated) < _MIN_KINDS or stated.std() < _MIN_WIDTH_SPREAD * stated.mean() or not usual.std():
        return None
    # An OCR layer stretches each word to fit the picture, so one letter has many widths.
    if np.abs(width - means[code])[known[code]].mean() > _MIN_WIDTH_SPREAD * stated.mean() / 2:
        return None
    return float(np.corrcoef(stated, usual)[0, 1])


def _with_spaces(glyphs: Glyphs) -> str:
    step = np.hypot(np.diff(glyphs.x), np.diff(glyphs.y)) - glyphs.advance[:-1]
    breaks = where(step > NARROWEST_SPACE * glyphs.size[:-1]) + 1
    return np.insert(glyphs.code, breaks, 32).astype("<u4").tobytes().decode("utf-32-le", "replace")


def _word_share(text: str) -> float:
    plausible = (match for match in _TOKEN.finditer(text) if not _UNPRONOUNCEABLE.search(match[1] or ""))
    return sum(len(match[0]) for match in plausible) / len(text.replace(" ", ""))
