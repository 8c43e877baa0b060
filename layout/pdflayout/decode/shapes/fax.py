"""The fax coding in which Ghostscript stores the bitmaps of Type 3 glyphs."""

from collections.abc import Sequence

import numpy as np
from pdfminer.ccitt import CCITTG4Parser

from pdflayout.pdf.objects import Dictionary


class _Rows(CCITTG4Parser):
    """Keeps a byte for each pixel. pdfminer's own decoder spends half its time packing them into bits."""

    pixels = b""

    def output_line(self, y: int, bits: Sequence[int]) -> None:
        self.pixels += bytes(bits)


def undo_fax(data: bytes, width: int, settings: Dictionary) -> bytes:
    """Rows of bits, each filled up to whole bytes. Raises anything on data that is not of Group 4."""
    if settings.get("K") != -1:
        raise ValueError("not Group 4")
    rows = _Rows(width, bool(settings.get("EncodedByteAlign")))
    rows.feedbytes(data)
    pixels = np.frombuffer(rows.pixels, np.uint8).reshape(-1, width)
    return np.packbits(1 - pixels if settings.get("BlackIs1") else pixels, axis=1).tobytes()
