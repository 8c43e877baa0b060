"""Judge a font by the shapes of its glyphs.

One glyph that looks like another character proves little: honest fonts have odd glyphs. So a font's claims
are overruled only if it has at least as many plain lies as glyphs that bear it out. A glyph without any
meaning gets the character that it plainly is, and so does one whose meaning was a wrong guess.
"""

import math
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import median, middle, sample_of
from pdflayout.base.content import Floats
from pdflayout.base.evidence import MOST
from pdflayout.base.measures import EM_SAMPLE, MIN_ALPHABET
from pdflayout.decode.fonts import PdfFont, Symbol, Type3Font
from pdflayout.decode.fonts.programs import tolerated
from pdflayout.decode.shapes.features import Shape, edge_directions, placing
from pdflayout.decode.shapes.programs import drawings_of
from pdflayout.decode.shapes.references import references
from pdflayout.decode.shapes.suspects import FEW_GLYPHS, MAX_GLYPHS
from pdflayout.decode.shapes.type3 import type3_shape
from pdflayout.text.cleaning import UNKNOWN
from pdflayout.text.lookalikes import are_alike

# Distances, as the references measure them.
SURE = 5.0  # a glyph this near to a character is that character
REFUTED = 3.5  # and if its claim is this much further off, the claim is a lie
RIVAL = 0.4  # an unlike character that is no further behind leaves it in doubt
FAMILIAR = 0.6  # the head start of a common character over a rare one that looks like it

WITNESSES = 6  # letters which, if all are what they claim, show that a font of text is honest

_COMMON_SIGNS = "−′°×·○"  # in a font of signs, where plain letters are rare


class _Sight(NamedTuple):
    """What a glyph looks like."""

    best: str
    distance: float
    is_clear: bool  # no unlike character is nearly as near
    distances: Floats


@cache
def _head_starts(is_text: bool) -> Floats:
    """For each character of the table, in a font of text or a font of signs."""
    characters = references().characters
    is_common = [c.isascii() and c.isalnum() if is_text else c in _COMMON_SIGNS for c in characters]
    return np.where(is_common, FAMILIAR, 0.0)


def _median(values: Floats) -> float:
    """np.median would import numpy.ma, which takes as long as decoding ten pages."""
    return (median(values.tolist()) + middle(values)) / 2


def _is_open(claim: Symbol) -> bool:
    """Whether a glyph's text is a guess outside ASCII, where encodings differ: code 27 may be œ or ﬀ."""
    return claim.is_guess and not claim.text.isascii()


def _names_a_character(text: str) -> bool:
    return text != UNKNOWN and unicodedata.category(text[0]) != "Co"


class ShapeReader:
    """The shapes of one font, each looked at once."""

    def __init__(self, font: PdfFont, is_mirrored: bool) -> None:
        """`is_mirrored` says that the page turns the font upside down, as it does those of some Type 3."""
        self.is_mirrored = is_mirrored
        self._font = font
        self._table = references()
        self._is_text = font.few_codes(FEW_GLYPHS) is None
        self._sights: dict[int, _Sight | None] = {}
        self._shapes: dict[int, Shape | None] = {}  # that calibrating has drawn, until they are looked at
        self._witnesses: list[int] = []
        self._blank: set[int] = set()
        self._drawings = drawings_of(font.file) if font.file else None
        self._shared_sights: dict[object, _Sight] = font.file.sights if font.file else {}
        self._calibration = self._calibrate(font) if isinstance(font, Type3Font) else (1.0, 0.0)

    def read(self, used: Mapping[int, Symbol]) -> dict[int, str]:
        """The text of those used codes that are not what the font says."""
        few = self._font.few_codes(FEW_GLYPHS) or ()
        claims = {code: self._font[code] for code in sorted({*used, *few})[:MAX_GLYPHS]}
        sights = {code: sight for code in self._worth_a_look(claims) if (sight := self._sight(code))}
        known = sum(sight.distance < SURE for sight in sights.values())
        # A font with fewer known shapes is of another script, which has look-alikes.
        is_known = len(sights) < MIN_ALPHABET or known >= MOST * len(sights)
        is_large = len(sights) > FEW_GLYPHS or bool(self._witnesses)
        refuted = {code for code, sight in sights.items() if self._refutes(sight, claims[code].text)}
        lies = sum(sights[code].distance < SURE for code in refuted)
        truths = sum(self._confirms(sight, claims[code].text) for code, sight in sights.items())
        is_lying = not self._witnesses and lies >= max(truths, 1, len(sights) / 3, is_large * known / 2)
        # Encodings of Latin differ in a few letters. A whole alphabet of wrong guesses is another script.
        misguessed = refuted if len(refuted) < MIN_ALPHABET else set()
        texts = {code: " " for code in self._blank & used.keys() if is_lying or claims[code].text == UNKNOWN}
        texts |= dict.fromkeys(filter(self._is_blank_tile, self._blank & used.keys()), "")
        for code in sights.keys() & used.keys():
            sight, claim = sights[code], claims[code]
            is_possible = is_known or not (is_large or sight.best.isalpha())
            is_sure = is_possible and self._calibration and sight.is_clear and sight.distance < SURE
            if is_lying and (code in refuted or (not truths and self._prefers(sight, claim.text))):
                texts[code] = sight.best if is_sure else UNKNOWN
            elif is_sure and _is_open(claim) and (code in misguessed or not _names_a_character(claim.text)):
                texts[code] = sight.best
        return texts

    def _is_blank_tile(self, code: int) -> bool:
        """Whether a blank glyph is an empty bitmap in a font of a few glyphs, with which fills are tiled."""
        font = self._font
        if not isinstance(font, Type3Font) or len(font.drawn_codes) >= MIN_ALPHABET:
            return False
        return font[code].text != " " and b"BI" in font.glyph_content(code)

    def _worth_a_look(self, claims: Mapping[int, Symbol]) -> list[int]:
        """The codes to look at. If a sample shows that a large font is honest, only the open ones are."""
        letters = [code for code, claim in claims.items() if claim.text.isascii() and claim.text.isalpha()]
        if not self._witnesses and len(letters) > FEW_GLYPHS:
            sample = letters[:: len(letters) // WITNESSES][:WITNESSES]
            if all((sight := self._sight(c)) and self._confirms(sight, claims[c].text) for c in sample):
                self._witnesses = sample
        if not self._witnesses:
            return list(claims)
        return [code for code, claim in claims.items() if code in self._witnesses or _is_open(claim)]

    def _excess(self, sight: _Sight, claim: str) -> float:
        """How much further off the claimed character is than the nearest, or NaN if the table lacks it."""
        numbers = self._table.numbers
        number = numbers.get(claim, numbers.get(unicodedata.normalize("NFKC", claim)))
        return math.nan if number is None else float(sight.distances[number]) - sight.distance

    def _refutes(self, sight: _Sight, claim: str) -> bool:
        excess = self._excess(sight, claim)
        is_ink_for_blank = claim == " " and sight.distance < SURE
        return is_ink_for_blank or (excess > REFUTED and not are_alike(sight.best, claim))

    def _prefers(self, sight: _Sight, claim: str) -> bool:
        """A weaker test than `_refutes`, for a font in which no glyph is what it claims to be."""
        return self._excess(sight, claim) > REFUTED / 2 and not are_alike(sight.best, claim)

    def _confirms(self, sight: _Sight, claim: str) -> bool:
        excess = self._excess(sight, claim)
        is_borne_out = excess < RIVAL or (not math.isnan(excess) and are_alike(sight.best, claim))
        return claim.isalnum() and is_borne_out and sight.distance < SURE

    def _sight(self, code: int) -> _Sight | None:
        if code not in self._sights:
            advance = self._font[code].width / self._font.em
            key = self._glyph_name(code), advance, self._is_text
            if (sight := self._shared_sights.get(key)) is None:
                shape = self._shapes.pop(code, None) or self._shape(code)
                sight = shape and self._look_at(shape, advance)
                if sight and key[0]:
                    self._shared_sights[key] = sight
            self._sights[code] = sight
        return self._sights[code]

    def _glyph_name(self, code: int) -> str | None:
        with tolerated():
            return self._font.glyph_name(code, self._drawings.names) if self._drawings else None
        return None

    def _look_at(self, shape: Shape, advance: float) -> _Sight:
        scale, drop = self._calibration or (1.0, 0.0)
        place = (placing(shape.box, advance) - (drop, drop, 0, 0)) * scale
        distances = self._table.distances(self._table.form_of(edge_directions(shape.picture)), place)
        first, *others = (distances - _head_starts(self._is_text)).argsort()[:8].tolist()
        best, distance = self._table.characters[first], float(distances[first])
        rivals = (self._table.characters[other] for other in others if distances[other] < distance + RIVAL)
        return _Sight(best, distance, all(are_alike(best, rival) for rival in rivals), distances)

    def _shape(self, code: int) -> Shape | None:
        """None for a glyph that is missing, blank or cannot be read."""
        font = self._font
        with tolerated():
            if isinstance(font, Type3Font):
                shape = type3_shape(font.glyph_content(code), font.matrix_to_ems(self.is_mirrored))
            elif self._drawings and (name := self._glyph_name(code)):
                shape = self._drawings.shape(name)
            else:
                return None
            if shape is None and font[code].width > 0:
                self._blank.add(code)
            return shape
        return None

    def _calibrate(self, font: Type3Font) -> tuple[float, float] | None:
        """What takes a Type 3 font's em and baseline to those that its shapes suggest, if it has any.

        Some fonts mix all sizes of type, and place each glyph by itself without a width.
        """
        codes = font.drawn_codes
        self._shapes = {code: self._shape(code) for code in sample_of(codes, 2 * EM_SAMPLE)}
        shapes = list(filter(None, self._shapes.values()))
        if 4 * sum(not font[code].width for code, shape in self._shapes.items() if shape) > len(shapes):
            return None
        if len(shapes) < EM_SAMPLE:
            return (1.0, 0.0) if font.em == 1 else None
        measured = np.array([shape.box[1::2] for shape in shapes])
        forms = (self._table.form_of(edge_directions(shape.picture)) for shape in shapes)
        usual = np.array([self._table.likely_placing(form)[:2] for form in forms])
        scale = _median(np.ptp(usual, axis=1) / np.ptp(measured, axis=1))
        return (scale, _median(measured[:, 0] - usual[:, 0] / scale)) if scale > 0 else None
