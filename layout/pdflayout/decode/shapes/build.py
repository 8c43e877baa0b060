"""Make the table of references: python -m pdflayout.decode.shapes.build [FOLDER]

FOLDER holds the faces, at any depth. The default is /usr/share, where these packages of Debian put them:
fonts-cmu fonts-crosextra-caladea fonts-crosextra-carlito fonts-dejavu-core fonts-dejavu-extra
fonts-ebgaramond fonts-liberation2 fonts-lmodern fonts-open-sans fonts-sil-charis fonts-stix fonts-texgyre
docs/characters.md credits them. The table holds a few dozen numbers for each glyph, and no outline.
"""

import string
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from fontTools.ttLib import TTFont

from pdflayout.base.content import Floats, Indices
from pdflayout.decode.shapes.features import PolygonPen, Shape, edge_directions, filled, placing
from pdflayout.decode.shapes.references import PLACING_WEIGHTS, STEP, TABLE
from pdflayout.text.patterns import pattern

FACES = pattern(
    r"Liberation(Serif|Sans|Mono)-(Regular|Bold|Italic)|LiberationSerif-BoldItalic|cmun(rm|bx|ti|tt|ss)"
    r"|STIXGeneral-(Regular|Bold|Italic)|latinmodern-math|DejaVu(Sans|Serif|Sans-Bold|SansMono)"
    r"|Carlito-(Regular|Bold|Italic)|Caladea-Regular|EBGaramond12-(Regular|Italic)|CharisSIL-Regular"
    r"|OpenSans-(Regular|Light|CondBold)|texgyre(pagella-(regular|bold|italic)|heros-regular|cursor-regular"
    r"|adventor-regular|schola-regular)"
)
LETTERS = string.ascii_letters + string.digits + string.punctuation + "ßæœøÆŒØðÐþÞłŁđıﬀﬁﬂﬃﬄ"
ACCENTED = "áàâäãåāăąçćčďéèêëēėęěğíìîïīñńňóòôöõőřśşšťúùûüůūűýÿźżž"
GREEK = "αβγδεϵζηθϑικλμνξπρσςτυφϕχψωΓΔΘΛΞΠΣΦΨΩ"
SIGNS = (
    "‘’“”„«»‹›–—…•·†‡§¶©®™°‰€£¥¢¡¿¼½¾´¨ˆ˜¯˘˙˚˝ˇ¸−±∓×÷∗′″≤≥⩽⩾≦≧≠≈∼≃≅≡∝≪≫∞√∂∇∫∑∏∈∉∋⊂⊃⊆⊇∪∩∧∨¬∀∃∅⊥∥∠⊕⊗∘"
    "→←↑↓↔⇒⇐⇔↦⇌⟨⟩⌊⌋⌈⌉ℓℏ■□▲△▼▽►◄◆◇●○★☆✓✗♀♂"
)
DIMENSIONS = 32
SHRINKAGE = 0.05  # of the spread within a character, towards the same in all directions
USUAL_DISTANCE = 1.8  # in form, to the nearest glyph of the same character in another face
REDUNDANT = 1.3  # a glyph this near to another of its character adds nothing
SMALL_CAPITAL = 0.74  # of a capital's size

Sample = tuple[str, Shape, float]  # character, shape, advance


def samples(path: Path) -> Iterator[Sample]:
    font = TTFont(path)
    glyphs, names, unit = font.getGlyphSet(), font.getBestCmap(), 1 / font["head"].unitsPerEm
    wanted = [(char, names.get(ord(char))) for char in LETTERS + ACCENTED + ACCENTED.upper() + GREEK + SIGNS]
    wanted += [(char, f"{name}{suffix}") for char, name in wanted for suffix in (".oldstyle", ".osf", ".st")]
    italics = ((unicodedata.normalize("NFKC", chr(code)), code) for code in range(0x1D6FC, 0x1D715))
    wanted += [(char, names.get(code)) for char, code in italics if char in GREEK]
    for char, name in wanted:
        if name in glyphs:
            glyphs[name].draw(pen := PolygonPen(glyphs))
            if shape := filled(pen.polygons, (unit, 0, 0, unit, 0, 0)):
                yield from _with_variants(char, shape, glyphs[name].width * unit)


def _with_variants(char: str, shape: Shape, advance: float) -> Iterator[Sample]:
    yield char, shape, advance
    left, foot, right, top = shape.box
    if char in string.ascii_uppercase:
        small = SMALL_CAPITAL * left, SMALL_CAPITAL * foot, SMALL_CAPITAL * right, SMALL_CAPITAL * top
        yield char.lower(), shape._replace(box=small), SMALL_CAPITAL * advance
    if char in "∑∏∫√()[]{}":  # TeX hangs these from the baseline
        yield char, shape._replace(box=(left, 0.04 - 1.2 * (top - foot), right, 0.04)), advance


def discriminants(directions: Floats, classes: Indices) -> Floats:
    """The projection along which characters differ most for their own spread. Its last row is a shift."""
    means = np.array([directions[classes == number].mean(axis=0) for number in range(classes.max() + 1)])
    within = np.cov((directions - means[classes]).T)
    within += SHRINKAGE * np.trace(within) / len(within) * np.eye(len(within))
    whitening = np.linalg.inv(np.linalg.cholesky(within)).T
    _, axes = np.linalg.eigh(np.cov((means @ whitening).T))
    projection = whitening @ axes[:, ::-1][:, :DIMENSIONS]
    forms = directions @ projection
    nearest = [
        np.sort(np.linalg.norm(forms[classes == classes[n]] - forms[n], axis=1))[1:2]
        for n in range(len(forms))
    ]
    projection *= USUAL_DISTANCE / np.median(np.concatenate(nearest))
    return np.vstack([projection, -directions.mean(axis=0) @ projection])


def thinned(rows: Floats, classes: Indices) -> Indices:
    kept: list[int] = []
    for number in range(classes.max() + 1):
        distinct: list[int] = []
        for row in np.flatnonzero(classes == number).tolist():
            if not distinct or np.linalg.norm(rows[distinct] - rows[row], axis=1).min() > REDUNDANT:
                distinct.append(row)
        kept += distinct
    return np.array(kept)


def build(folder: Path) -> None:
    paths = {path.stem: path for path in sorted(folder.rglob("*.[ot]tf")) if FACES.fullmatch(path.stem)}
    found = [sample for _, path in sorted(paths.items()) for sample in samples(path)]
    codes, classes = np.unique([ord(char) for char, _, _ in found], return_inverse=True)
    directions = np.array([edge_directions(shape.picture) for _, shape, _ in found])
    projection = discriminants(directions, classes).astype(np.float16)
    placings = np.array([placing(shape.box, advance) for _, shape, advance in found]) * PLACING_WEIGHTS
    rows = np.hstack([directions @ projection[:-1] + projection[-1], placings])
    kept = thinned(rows, classes)
    whole = np.rint(rows[kept] / STEP).clip(-127, 127).astype(np.int8)
    np.savez_compressed(
        TABLE, codes=codes[classes[kept]].astype(np.uint16), rows=whole, projection=projection
    )
    print(
        f"{len(kept)} references, {len(codes)} characters, {len(paths)} faces, {TABLE.stat().st_size} bytes"
    )


if __name__ == "__main__":
    build(Path(sys.argv[1] if sys.argv[1:] else "/usr/share"))
