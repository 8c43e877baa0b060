"""Check with PDFium that the text which pdflayout calls hidden leaves no ink.

    python tests/accuracy/hidden_ink.py PATH ...

Each page with hidden text is rendered with and without the text objects that hold it. A run of hidden glyphs
leaves ink if the two pictures differ inside its glyphs' boxes. The exit code is 1 if any run does.
"""

import ctypes
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pypdfium2
from pypdfium2 import raw

from pdflayout import Error
from pdflayout.decode import Decoder
from pdflayout.decode.page_content import page_frame
from pdflayout.geometry.lines.hidden import shown_glyphs

SCALE = 4  # pixels to a point
LEAST_CONTRAST = 8  # of 255; less cannot be seen
SAME_PLACE = 0.2  # points between our origin of a glyph and PDFium's


def characters(page, matrix):
    """PDFium's glyphs, each as its origin in our coordinates, its code, its text object and its ink's box."""
    a, b, c, d, e, f = matrix
    text, x, y = page.get_textpage(), ctypes.c_double(), ctypes.c_double()
    for index in range(text.count_chars()):
        if (code := raw.FPDFText_GetUnicode(text, index)) != 32 and not raw.FPDFText_IsGenerated(text, index):
            raw.FPDFText_GetCharOrigin(text, index, x, y)
            origin = x.value * a + y.value * c + e, x.value * b + y.value * d + f
            holder = ctypes.cast(raw.FPDFText_GetTextObject(text, index), ctypes.c_void_p).value
            yield origin, code, holder, text.get_charbox(index)


def pixels(bitmap, page, box, margin):
    """The slices of a picture that hold a box of the page."""
    convert = bitmap.get_posconv(page)
    xs, ys = zip(convert.to_bitmap(*box[:2]), convert.to_bitmap(*box[2:]), strict=True)
    return tuple(slice(max(min(ends) - margin, 0), max(max(ends) + margin, 0)) for ends in (ys, xs))


def inked_glyphs(page, matrix, glyphs, shown):
    """Which of our hidden glyphs PDFium has too, and which of those leave ink."""
    hidden, others = [], []
    for (x, y), code, holder, box in characters(page, matrix):
        here = np.flatnonzero(np.hypot(glyphs.x - x, glyphs.y - y) < SAME_PLACE)
        same = here[glyphs.code[here] == code]
        here = same if len(same) else here
        (hidden if len(here) and not shown[here].any() else others).append((here, holder, box))
    holders = {holder for _, holder, _ in hidden}
    before = page.render(SCALE)
    for holder in holders:
        raw.FPDFPageObj_SetIsActive(ctypes.cast(holder, raw.FPDF_PAGEOBJECT), False)
    after = page.render(SCALE)
    one, other = before.to_numpy(), after.to_numpy()
    changed = (np.maximum(one, other) - np.minimum(one, other)).max(axis=2) >= LEAST_CONTRAST
    for _, holder, box in others:
        if holder in holders:  # the visible glyphs of an object go with its hidden ones
            changed[pixels(before, page, box, 2)] = False
    found, inked = np.zeros((2, len(glyphs)), bool)
    for here, _, box in hidden:
        found[here], inked[here] = True, changed[pixels(before, page, box, 0)].any()
    return found, inked


def check(path):
    """The page, the text and the verdict for each run of hidden glyphs in a file."""
    ours = Decoder(path)
    for number in range(1, ours.page_count + 1):
        content = ours.content(number)
        glyphs, shown = content.glyphs, shown_glyphs(content)
        if shown is None or (shown | (glyphs.code == 32)).all():
            continue
        matrix = page_frame(ours.start_page(number).attributes()).matrix
        theirs = pypdfium2.PdfDocument(path)
        theirs.init_forms()  # a field's background may cover text
        found, inked = inked_glyphs(theirs[number - 1], matrix, glyphs, shown)
        starts = np.flatnonzero((shown[1:] != shown[:-1]) | (np.diff(glyphs.y) != 0)) + 1
        for run in np.split(np.arange(len(glyphs)), starts):
            if not shown[run[0]] and (text := "".join(map(chr, glyphs.code[run])).strip()):
                verdict = "ink" if inked[run].any() else "no ink" if found[run].any() else "not compared"
                yield number, text, verdict


def main(paths):
    files = [file for path in map(Path, paths) for file in sorted(path.rglob("*.pdf")) or [path]]
    counts = Counter()
    for file in files:
        try:
            for number, text, verdict in check(file):
                counts[verdict] += 1
                if verdict == "ink":
                    print(f"{file}, page {number}: {text!r} leaves ink", flush=True)
        except (Error, pypdfium2.PdfiumError) as error:
            counts["files not read"] += 1
            print(f"{file}: {error}")
    print(f"{len(files):,} files. Runs of hidden text:", dict(counts))
    return int(counts["ink"] > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
