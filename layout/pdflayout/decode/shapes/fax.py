"""Group 4 fax coding (ITU-T T.6), in which Ghostscript stores the bitmaps of Type 3 glyphs.

Each row is coded by where it changes colour, mostly as an offset from a change in the row above. pdfminer's
decoder takes a step in Python for each pixel and does not stop at the bitmap's last row, so a few hundred
bytes of a bad glyph would take seconds.
"""

from collections.abc import Mapping

import numpy as np

from pdflayout.pdf.objects import Dictionary

_WIDEST = 1728  # pixels in a line of a fax; no character has as many


def _run_lengths(codes: str) -> dict[str, int]:
    """The codes are for 0 to 63 pixels, and then for the multiples of 64. Each is given after a leading 1."""
    lengths = [*range(64), *range(64, _WIDEST + 1, 64)]
    return {f"{int(code, 16):b}"[1:]: length for code, length in zip(codes.split(), lengths, strict=True)}


_BLACK, _WHITE = b"\0", b"\1"
_OTHER = {_BLACK: _WHITE, _WHITE: _BLACK}
_RUNS = {
    _BLACK: _run_lengths("""
    437 a 7 6 b 13 12 23 45 44 84 85 87 104 107 218 417 418 408 867 868 86c 837 828 817 818 10ca 10cb 10cc
    10cd 1068 1069 106a 106b 10d2 10d3 10d4 10d5 10d6 10d7 106c 106d 10da 10db 1054 1055 1056 1057 1064 1065
    1052 1053 1024 1037 1038 1027 1028 1058 1059 102b 102c 105a 1066 1067 40f 10c8 10c9 105b 1033 1034 1035
    206c 206d 204a 204b 204c 204d 2072 2073 2074 2075 2076 2077 2052 2053 2054 2055 205a 205b 2064 2065
    """),
    _WHITE: _run_lengths("""
    135 47 17 18 1b 1c 1e 1f 33 34 27 28 48 43 74 75 6a 6b a7 8c 88 97 83 84 a8 ab 93 a4 98 102 103 11a 11b
    112 113 114 115 116 117 128 129 12a 12b 12c 12d 104 105 10a 10b 152 153 154 155 124 125 158 159 15a 15b
    14a 14b 132 133 134 3b 32 57 b7 136 137 164 165 168 167 2cc 2cd 2d2 2d3 2d4 2d5 2d6 2d7 2d8 2d9 2da 2db
    298 299 29a 58 29b
    """),
}
_PASS, _TWO_RUNS = 8, 9  # the modes that are no offset
_MODES = {"1": 0, "011": 1, "010": -1, "000011": 2, "000010": -2, "0000011": 3, "0000010": -3}
_MODES |= {"0001": _PASS, "001": _TWO_RUNS}
_LONGEST_CODE = 13


class _Bits:
    def __init__(self, data: bytes) -> None:
        self._bits = f"{int.from_bytes(data):0{8 * len(data)}b}"
        self.position = 0

    def read(self, codes: Mapping[str, int]) -> int:
        start = self.position
        for end in range(start + 1, start + _LONGEST_CODE + 1):
            if (meaning := codes.get(self._bits[start:end])) is not None:
                self.position = end
                return meaning
        raise ValueError("no code of Group 4")

    def read_run(self, colour: bytes, most: int) -> bytes:
        total = length = self.read(_RUNS[colour])
        while length >= 64:
            total += (length := self.read(_RUNS[colour]))
        return colour * min(total, most)


def undo_fax(data: bytes, width: int, height: int, settings: Dictionary) -> bytes:
    """Rows of bits, each filled up to whole bytes. Raises ValueError on data that is not of Group 4."""
    if settings.get("K") != -1 or width > _WIDEST:
        raise ValueError("not a character in Group 4")
    bits, rows = _Bits(data), [_WHITE * width]
    for _ in range(height):
        rows.append(_row(bits, rows[-1]))
        if settings.get("EncodedByteAlign"):
            bits.position += -bits.position % 8
    pixels = np.frombuffer(b"".join(rows[1:]), np.uint8).reshape(height, width)
    return np.packbits(1 - pixels if settings.get("BlackIs1") else pixels, axis=1).tobytes()


def _row(bits: _Bits, above: bytes) -> bytes:
    """A byte for each pixel."""
    width, row, colour, start = len(above), b"", _WHITE, 0
    above = _WHITE + above  # so that a change is found at the number of its second pixel
    while len(row) < width:
        mode, other = bits.read(_MODES), _OTHER[colour]
        change = above.find(colour + other, start) % (width + 1)  # the row's end, if there is none
        if mode == _TWO_RUNS:
            row += bits.read_run(colour, width) + bits.read_run(other, width)
        elif mode == _PASS:
            row = row.ljust(above.find(other + colour, change) % (width + 1), colour)
        else:
            row, colour = row.ljust(change + mode, colour), other
        start = len(row) + 1
    return row[:width]
