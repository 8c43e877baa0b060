"""Undo a stream's filters, with a bound on the size at each stage. What precedes damage is kept."""

import zlib
from collections.abc import Callable

import numpy as np

from pdflayout.base import limits
from pdflayout.pdf.objects import Data, Dictionary, Stream, as_dict, as_int, as_name, one_or_many
from pdflayout.pdf.syntax import from_hex

# After an error, input is fed again in steps of this size, since zlib drops the output of a failed call.
_SALVAGE_STEP = 16
_INFLATE_STEP = 1 << 16
_LONGEST_NAME = 40  # of a filter, in a message
_PARSING_WEIGHT = 8
_SYNC_FLUSH = b"\0\0\xff\xff"
_PNG_SUB, _PNG_UP, _PNG_AVERAGE, _PNG_PAETH = 1, 2, 3, 4


def read(stream: Stream, for_parsing: bool = False) -> Data:
    """The decoded bytes of a stream. Those that are to be parsed token by token weigh more on its meter."""
    entries = stream.entries
    content, damaged = stream.read_encoded()
    names = one_or_many(entries.get("Filter"))
    limits.FILTERS.check(len(names))
    parameters = one_or_many(entries.get("DecodeParms", entries.get("DP")))
    for index, name in enumerate(map(as_name, names)):
        if name in ("Crypt", "") or not content:
            continue
        if name not in _FILTERS:
            stream.meter.unknown_filters.add(name[:_LONGEST_NAME])
            return Data(b"", damaged=True)
        options = as_dict(parameters[index]) if index < len(parameters) else {}
        content, failed = _FILTERS[name](content, options)
        limits.STREAM_BYTES.check(len(content))
        stream.meter.add(len(content) * (_PARSING_WEIGHT if for_parsing else 1))
        damaged |= failed
        if as_int(options.get("Predictor")) > 1:
            content = _undo_predictor(content, options)
    return Data(content, damaged)


def undo(name: str, data: bytes) -> bytes:
    """Data that is no stream, such as an inline image's, without one filter."""
    return _FILTERS[name](data, {}).content


def _brotli(data: bytes, options: Dictionary, careful_from: int | None = None) -> Data:
    """A call drops its output if any byte follows the end, so a part that fails is fed byte by byte."""
    import brotli

    decompressor, parts = brotli.Decompressor(), [b""]
    size = start = end = 0
    while not decompressor.is_finished():
        chunk, is_drained = b"", not parts[-1]
        if is_drained and decompressor.can_accept_more_data():
            start, end = end, end + (_INFLATE_STEP if careful_from is None or end < careful_from else 1)
            chunk = data[start:end]
        try:
            parts.append(decompressor.process(chunk, output_buffer_limit=_INFLATE_STEP))
        except brotli.error:
            if careful_from is None:
                return _brotli(data, options, start)
            break
        limits.STREAM_BYTES.check(size := size + len(parts[-1]))
        if is_drained and not (chunk or parts[-1]):
            break
    return Data(b"".join(parts), damaged=not decompressor.is_finished())


def _inflate(data: bytes, options: Dictionary) -> Data:
    data = data.lstrip(b"\r\n ") if data[:1] in b"\r\n " else data
    has_header = len(data) > 1 and data[0] & 15 == 8 and int.from_bytes(data[:2]) % 31 == 0
    if has_header:
        return _inflate_bare(data[2:], checked=True)
    # The header is either missing or wrong.
    attempts = (_inflate_bare(data, checked=False), _inflate_bare(data[2:], checked=True))
    best = min(attempts, key=lambda attempt: (attempt.damaged, -len(attempt.content)))
    return best if best.content else Data(b"", damaged=bool(data))


def _inflate_bare(data: bytes, checked: bool) -> Data:
    """Inflate by hand, so that a missing checksum is no error and a wrong one costs no text."""
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    parts, size, position, step = [], 0, 0, _INFLATE_STEP
    while position < len(data) and not inflater.eof:
        before = inflater.copy() if position and step == _INFLATE_STEP else None
        try:
            parts.append(inflater.decompress(data[position : position + step]))
        except zlib.error:
            if step == _SALVAGE_STEP:
                return Data(b"".join(parts), damaged=True)
            inflater, step = before or zlib.decompressobj(-zlib.MAX_WBITS), _SALVAGE_STEP
            continue
        size += len(parts[-1])
        limits.STREAM_BYTES.check(size)
        position += step
    content = b"".join(parts)
    if not inflater.eof:
        return Data(content, damaged=bool(data) and not data.rstrip(b"\r\n").endswith(_SYNC_FLUSH))
    checksum = (inflater.unused_data + data[position : position + 4])[:4]
    written = checked and len(checksum) == 4 and any(checksum)
    return Data(content, damaged=written and int.from_bytes(checksum) != zlib.adler32(content))


def _lzw(data: bytes, options: Dictionary) -> Data:
    """pdfminer's decoder lacks /EarlyChange and a bound on its table, which makes it quadratic."""
    limits.OBJECT_BYTES.check(len(data))
    early = min(as_int(options.get("EarlyChange"), 1), 1)
    fresh = [bytes([byte]) for byte in range(256)] + [b"", b""]
    table, previous, output = fresh[:], b"", bytearray()
    bits = count = 0
    width = 9
    for byte in data:
        bits, count = (bits << 8 | byte) & 0xFFFFFF, count + 8
        if count < width:
            continue
        count -= width
        code = bits >> count & (1 << width) - 1
        if code == 257:
            return Data(bytes(output))
        if code == 256:
            table, previous, width = fresh[:], b"", 9
            continue
        if code > len(table) or (code == len(table) and not previous):
            return Data(bytes(output), damaged=True)
        entry = table[code] if code < len(table) else previous + previous[:1]
        if previous and len(table) < 4096:
            table.append(previous + entry[:1])
            width = min(max((len(table) + early).bit_length(), 9), 12)
        output += entry
        previous = entry
        if len(output) > limits.STREAM_BYTES.most:
            break
    return Data(bytes(output))


def _ascii85(data: bytes, options: Dictionary) -> Data:
    """All groups at once: the standard library's decoder takes a microsecond and 10 bytes a byte."""
    text = data.translate(None, b" \t\r\n\f\0").removeprefix(b"<~").partition(b"~")[0]
    limits.STREAM_BYTES.check(4 * text.count(b"z"))
    digits = np.frombuffer(text.replace(b"z", b"!!!!!"), np.uint8) - np.uint8(33)
    damaged = bool((digits > 84).any())
    if damaged:
        digits = digits[: int(np.argmax(digits > 84)) // 5 * 5]
    padding = -len(digits) % 5
    groups = np.append(digits, np.full(padding, 84, np.uint8)).reshape(-1, 5)
    words = np.zeros(len(groups), np.uint32)
    for column in groups.T:
        words = words * np.uint32(85) + column
    return Data(words.astype(">u4").tobytes()[: 4 * len(words) - padding], damaged)


def _ascii_hex(data: bytes, options: Dictionary) -> Data:
    return Data(from_hex(data.partition(b">")[0]))


def _run_length(data: bytes, options: Dictionary) -> Data:
    limits.OBJECT_BYTES.check(len(data))
    output, position = bytearray(), 0
    while position < len(data) and data[position] != 128 and len(output) <= limits.STREAM_BYTES.most:
        length = data[position]
        taken, copies = (length + 1, 1) if length < 128 else (1, 257 - length)
        output += data[position + 1 : position + 1 + taken] * copies
        position += 1 + taken
    return Data(bytes(output), damaged=position > len(data))


_FILTERS: dict[str, Callable[[bytes, Dictionary], Data]] = {
    **dict.fromkeys(("FlateDecode", "Fl"), _inflate),
    "BrotliDecode": _brotli,
    **dict.fromkeys(("LZWDecode", "LZW"), _lzw),
    **dict.fromkeys(("ASCII85Decode", "A85"), _ascii85),
    **dict.fromkeys(("ASCIIHexDecode", "AHx"), _ascii_hex),
    **dict.fromkeys(("RunLengthDecode", "RL"), _run_length),
}


def _undo_predictor(data: bytes, options: Dictionary) -> bytes:
    pixel_bits = max(as_int(options.get("Colors"), 1), 1) * max(as_int(options.get("BitsPerComponent"), 8), 1)
    pixel = (pixel_bits + 7) // 8
    is_png = as_int(options.get("Predictor")) >= 10
    row_length = (pixel_bits * max(as_int(options.get("Columns"), 1), 1) + 7) // 8 + is_png
    row_length = min(row_length, len(data))
    if row_length <= is_png:
        return b""
    padding = -len(data) % row_length
    rows = np.frombuffer(data + bytes(padding), np.uint8).reshape(-1, row_length)
    if is_png and (rows[:, 0] == _PNG_UP).all():  # as in nearly all cross-reference streams
        plain = rows[:, 1:].cumsum(axis=0, dtype=np.uint8).tobytes()
    elif not is_png and as_int(options.get("BitsPerComponent")) == 16 and row_length % pixel == 0:
        samples = rows.view(">u2").reshape(len(rows), -1, pixel // 2)
        plain = samples.cumsum(axis=1, dtype=np.uint16).astype(">u2").tobytes()
    else:
        limits.OBJECT_BYTES.check(len(data))
        kinds = rows[:, 0].tobytes() if is_png else bytes([_PNG_SUB]) * len(rows)
        plain = _undo_rows(rows[:, int(is_png) :].tobytes(), kinds, pixel)
    return plain[: len(plain) - padding]


def _undo_rows(data: bytes, kinds: bytes, pixel: int) -> bytes:
    length = len(data) // len(kinds)
    plain = bytearray(length) + data  # a row of zeros stands above the first
    for row, kind in enumerate(kinds, 1):
        start = row * length
        for at in range(start, start + length) if kind else ():
            inside = at - start >= pixel
            left, up = plain[at - pixel] if inside else 0, plain[at - length]
            if kind == _PNG_PAETH:
                guess = _paeth(left, up, plain[at - length - pixel] if inside else 0)
            else:
                guess = (left + up) // 2 if kind == _PNG_AVERAGE else left if kind == _PNG_SUB else up
            plain[at] = (plain[at] + guess) & 255
    return bytes(plain[length:])


def _paeth(left: int, up: int, corner: int) -> int:
    to_left, to_up, to_corner = abs(up - corner), abs(left - corner), abs(left + up - 2 * corner)
    if to_left <= to_up and to_left <= to_corner:
        return left
    return up if to_up <= to_corner else corner
