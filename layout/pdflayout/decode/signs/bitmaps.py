"""The ink of a small image, such as a stamped tick. Only images with general filters can be read."""

from contextlib import suppress

import numpy as np

from pdflayout.base.content import Floats
from pdflayout.errors import LimitError
from pdflayout.pdf import filters
from pdflayout.pdf.objects import Stream, as_int, as_name, one_or_many, resolve

MAX_PIXELS = 1 << 16
MAX_BYTES = 1 << 15  # as stored; a tick takes far fewer
SAMPLED = 32  # pixels each way that are enough to tell a figure

_GENERAL_FILTERS = ("FlateDecode", "LZWDecode", "RunLengthDecode", "ASCII85Decode", "ASCIIHexDecode")


def ink_of(image: Stream) -> Floats | None:
    """The points of the unit square at which the image, or its mask, differs from its corner."""
    mask = resolve(image.entries.get("SMask") or image.entries.get("Mask"))
    for stream in (mask, image) if type(mask) is Stream else (image,):
        if (samples := _samples(stream)) is None:
            return None
        height, width, _ = samples.shape
        contrast = np.abs(samples - samples[0, 0]).max(axis=2)
        if contrast.any():
            step = max(height, width) // SAMPLED or 1
            rows, columns = (contrast[::step, ::step] > contrast.max() / 2).nonzero()
            points = np.column_stack(((columns * step + 0.5) / width, 1 - (rows * step + 0.5) / height))
            return points if len(points) else None
    return None


def _samples(image: Stream) -> Floats | None:
    """By row, column and component."""
    entries = image.entries
    width, height, bits = (as_int(entries.get(key), 1) for key in ("Width", "Height", "BitsPerComponent"))
    is_general = all(as_name(name) in _GENERAL_FILTERS for name in one_or_many(entries.get("Filter")))
    is_small = width > 0 < height and width * height <= MAX_PIXELS
    if is_general and is_small and as_int(entries.get("Length")) <= MAX_BYTES and bits in (1, 8):
        with suppress(LimitError, ValueError):  # the latter if the data does not fit the size
            data = np.frombuffer(filters.read(image).content[: 4 * MAX_PIXELS], np.uint8)
            rows = data[: len(data) // height * height].reshape(height, -1)
            rows = np.unpackbits(rows, axis=1)[:, :width] if bits == 1 else rows
            return rows.reshape(height, width, -1).astype(float) if rows.size else None
    return None
