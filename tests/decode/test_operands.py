"""The quick way of splitting shown strings gives what the general way gives."""

import random

from pdflayout.decode import operands, operations

TOKENS = [
    *b"BT ET Tj TJ Td T* ' \" m l c v y h re ref cm f f* n ID IDs EI q".split(),
    *b"true false null nul e 1e5 2e- 3e+4".split(),
    *b"( ) \\ \\( \\) \\101 \\7 (a) () ((b)) (((c))) ((((d))))".split(),
    *b"< > << >> <41> <4> <4g> <> <|> [ ] { } / /F1 %".split(),
    *b"0 12 -3 +4 .5 6. -.25 - . 1.2.3 123456789012345 1234567890123456 0.000000000000001 -0".split(),
    *(bytes([byte]) for byte in b"   \n\r\t\f\v\0\x80\xff*"),
]
STRINGS = [
    *b"(a) (bc) () (\\() (\\101\\7x) (a(b)c) (\\\\) <41> <4142> <4> <>".split(),
    b"(a\r\nb)",
    b"<41 42>",
    b"<4g aF9>",
    b"(\\n\\q\\777\\08\\1234)",
    b"(a\\\r\nb\\\nc\\\r)",
]
KERNS = [*b"12 -3 .5 6. -.25 -0 33.333 123456789012345 1234567890123456".split(), b"", b" ", b"1 2"]


def soup(choose):
    return b"".join(choose.choices(TOKENS, k=choose.randrange(14)))


def array(choose):
    strings = [*choose.sample(STRINGS, 2), *[b"(" + soup(choose) + b")"] * (choose.random() < 0.2)]
    items = (choose.choice(strings) + choose.choice(KERNS) for _ in range(choose.randrange(4)))
    return b"[" + b"".join(items) + b"] " + soup(choose) * (choose.random() < 0.1)


def check_split(choose):
    shown = [array(choose) for _ in range(choose.randint(1, 3))]
    if not all(map(operations._scan, shown)):  # a string that is never closed is no operand
        return False
    found = operands.split_plain(shown)
    if found:
        assert list(map(list, found)) == list(map(list, operands.split_any(shown))), shown
    return found is not None


def test_strings_are_split_quickly_as_they_are_token_by_token():
    choose = random.Random(0)
    assert sum(check_split(choose) for _ in range(10_000)) > 500
