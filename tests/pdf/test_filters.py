import base64
import random
import zlib

import brotli
import pytest

from pdflayout.base import limits
from pdflayout.errors import LimitError
from pdflayout.pdf import filters, syntax
from pdflayout.pdf.meter import Meter
from pdflayout.pdf.objects import Data, Stream

TEXT = bytes(random.Random(1).choices(b"abcdefgh \n", k=30_000))
PACKED = zlib.compress(TEXT)


def decoded(data, entries):
    return filters.read(Stream(syntax.parse(f"<<{entries}>>".encode()).value, lambda: Data(data), Meter(0)))


def lzw(data, early=1):
    bits, table, word, width = "100000000", {}, b"", 9
    for byte in data:
        longer = word + bytes([byte])
        if len(longer) == 1 or longer in table:
            word = longer
            continue
        bits += format(table.get(word, word[0]), f"0{width}b")
        table[longer], word = 258 + len(table), bytes([byte])
        width = (257 + len(table) + early).bit_length()
        if len(table) > 3800:
            bits, table, width = bits + format(256, f"0{width}b"), {}, 9
    bits += format(table.get(word, word[0]), f"0{width}b")
    return int(bits + "0" * (-len(bits) % 8), 2).to_bytes((len(bits) + 7) // 8)


@pytest.mark.parametrize(
    ("data", "entries"),
    [
        (PACKED, "/Filter /FlateDecode"),
        (PACKED[:-4], "/Filter /FlateDecode"),
        (PACKED[2:-4], "/Filter /FlateDecode"),
        (b"\n" + PACKED, "/Filter /Fl"),
        (
            base64.a85encode(PACKED, adobe=True, wrapcol=70),
            "/Filter [/ASCII85Decode /FlateDecode] /DecodeParms []",
        ),
        (TEXT.hex(" ").encode() + b">", "/Filter [/Crypt /ASCIIHexDecode]"),
        (lzw(TEXT), "/Filter /LZWDecode"),
        (lzw(TEXT, early=0), "/Filter /LZWDecode /DecodeParms << /EarlyChange 0 >>"),
    ],
    ids=range(8),
)
def test_whole_streams(data, entries):
    assert decoded(data, entries) == (TEXT, False)


def test_run_lengths_and_ascii85_zeros():
    assert decoded(b"\x01ab\xfec\x80junk", "/Filter /RunLengthDecode") == (b"abccc", False)
    assert decoded(b"z@:B~>", "/Filter /A85") == (b"\0\0\0\0ab", False)


def test_what_precedes_damage_is_kept():
    packer = zlib.compressobj()
    broken = packer.compress(TEXT) + packer.flush(zlib.Z_FULL_FLUSH) + b"\xff" * 50
    for data in (broken, PACKED[:-100]):
        content, damaged = decoded(data, "/Filter /FlateDecode")
        assert damaged and TEXT.startswith(content) and len(content) > 29_000


def test_a_wrong_checksum_or_an_unknown_filter_is_damage():
    assert decoded(PACKED[:-4] + b"1234", "/Filter /FlateDecode") == (TEXT, True)
    assert decoded(b"abc", "/Filter /BrotliDecode") == (b"", True)


@pytest.mark.parametrize(
    ("predictor", "rows", "plain"),
    [
        (12, [2, 1, 2, 3, 4, 2, 1, 1, 1, 255], [1, 2, 3, 4, 2, 3, 4, 3]),
        (15, [1, 1, 2, 3, 4, 3, 1, 1, 1, 1], [1, 2, 4, 6, 1, 2, 3, 5]),
        (15, [0, 9, 1, 5, 7, 4, 1, 1, 1, 1], [9, 1, 5, 7, 10, 2, 6, 8]),
        (2, [1, 2, 3, 4, 5, 6, 1, 1], [1, 2, 4, 6, 5, 6, 6, 7]),
    ],
)
def test_predictors(predictor, rows, plain):
    entries = f"/Filter /FlateDecode /DecodeParms << /Predictor {predictor} /Colors 2 /Columns 2 >>"
    assert list(decoded(zlib.compress(bytes(rows)), entries).content) == plain


def test_brotli_keeps_to_the_limit_on_inflation():
    packed = brotli.compress(TEXT)
    assert decoded(packed, "/Filter /BrotliDecode") == Data(TEXT)
    assert decoded(packed[:-50], "/Filter /BrotliDecode").damaged
    with pytest.raises(LimitError):
        decoded(brotli.compress(bytes(limits.STREAM_BYTES.most + 1), quality=1), "/Filter /BrotliDecode")


@pytest.mark.parametrize("plain", [b"a line", TEXT, TEXT * 40, random.Random(1).randbytes(150_000)], ids=len)
@pytest.mark.parametrize("after", [b"\n", b"\r\n\0"])
def test_bytes_after_brotli_data_lose_nothing(plain, after):
    assert decoded(brotli.compress(plain, quality=2) + after, "/Filter /BrotliDecode") == Data(plain)


def test_the_tiff_predictor_carries_over_between_the_bytes_of_a_sample():
    options = "/Filter /FlateDecode /DecodeParms << /Predictor 2 /BitsPerComponent 16 /Columns 3 >>"
    assert decoded(zlib.compress(bytes.fromhex("00ff 0002 ff00")), options).content.hex() == "00ff01010001"
