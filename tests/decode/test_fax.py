"""The bitmaps of Type 3 glyphs are decoded as libtiff encodes them."""

import io

import numpy as np
import pytest
from PIL import Image

from pdflayout.decode.shapes.fax import undo_fax


def encoded(black):
    Image.fromarray(black).save(file := io.BytesIO(), "TIFF", compression="group4", strip_size=1 << 24)
    tags = Image.open(file).tag_v2
    return file.getvalue()[tags[273][0] :][: tags[279][0]]


@pytest.mark.parametrize(("width", "changes"), [(1, 0.5), (8, 0.5), (61, 0.2), (300, 0.02), (1700, 0.001)])
def test_any_bitmap_comes_back(width, changes):
    random = np.random.default_rng(width)
    black = (random.random((400, width)) < changes).cumsum(axis=1) % 2 == 1
    black[1::2] = np.roll(black[::2], random.integers(-3, 4), axis=1)  # rows that are like the one above
    data = encoded(black)
    assert undo_fax(data, width, 400, {"K": -1}) == np.packbits(~black, axis=1).tobytes()
    assert undo_fax(data, width, 400, {"K": -1, "BlackIs1": True}) == np.packbits(black, axis=1).tobytes()


def test_data_beyond_the_last_row_is_not_decoded():
    assert undo_fax(b"\xff" * 400, 1000, 1, {"K": -1}) == b"\xff" * 125


def test_rows_may_start_at_whole_bytes():
    assert undo_fax(b"\x80\x80", 8, 2, {"K": -1, "EncodedByteAlign": True}) == b"\xff\xff"


@pytest.mark.parametrize(("data", "settings"), [(b"\x80", {"K": -1}), (b"", {"K": -1}), (b"\xff", {"K": 0})])
def test_data_that_is_cut_short_or_of_another_group_is_refused(data, settings):
    with pytest.raises(ValueError, match="Group 4"):
        undo_fax(data, 8, 2, settings)
