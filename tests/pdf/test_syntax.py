import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdflayout import Error
from pdflayout.decode import operands as strings
from pdflayout.decode.fonts.cmap import parse_cmap
from pdflayout.decode.operations import operations
from pdflayout.pdf import syntax

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)
FRAGMENTS = b"( ) \\ < > << >> [ ] / % \n 0 -1.5 R a Tj TJ BI ID EI m re beginbfchar beginbfrange <41>".split(
    b" "
)
token_soup = st.lists(st.sampled_from([*FRAGMENTS, b" "]), max_size=60).map(b"".join)


@pytest.mark.parametrize(
    ("source", "value"),
    [
        (rb"(a\/b\qc)", b"a/bqc"),
        (rb"(\101\7\777\0053)", b"A\x07\xff\x053"),
        (b"(one\\\r\ntwo\\n)", b"onetwo\n"),
        (b"(a(b(c(d(e)))))", b"a(b(c(d(e))))"),
        (b"<4 1\n4>", b"A@"),
        (b"/Times#20New#2", "Times New#2"),
        (b"[1 -.5 +2. --3 1.2.3 -]", [1, -0.5, 2, -3, 1.2, 0]),
        (b"[true%note\nfalse null/A/B]", [True, False, None, "A", "B"]),
        (b"<</FontName /Arial Bold /Flags 4>>", {"FontName": "Arial", "Flags": 4}),
        (b"<</A 1 2 /B null /C>>", {"A": 1}),
        (b"<</Kids [1 2 /A>> endobj", {"Kids": [1, 2, "A"]}),
        (b"<</A <</B 1 endobj", {"A": {"B": 1}}),
    ],
)
def test_objects(source, value):
    assert syntax.parse(source).value == value


def test_a_reference_loads_its_object():
    first, reference = syntax.parse(b"[7 12 0 R]", load=lambda number: number * 2).value
    assert (first, reference.load(reference.number)) == (7, 24)


def test_an_object_that_the_data_cuts_short_is_incomplete():
    assert not syntax.parse(b"<</A [1 /B").complete
    assert not syntax.parse(b"<</A (open").complete


def test_operations_keep_paths_and_operands_apart():
    [found] = operations(b"0 0 m 9 0 l S 1 0 0 1 1e-3 0 cm[(a Tj)2]TJ/P<</A true>>BDC")
    assert [tuple(part.strip() for part in operation) for operation in found if operation[2]] == [
        (b"0 0 m 9 0 l", b"", b"S"),
        (b"", b"1 0 0 1 1e-3 0", b"cm"),
        (b"", b"[(a Tj)2]", b"TJ"),
        (b"", b"/P<</A true>>", b"BDC"),
    ]


@seeded
@given(st.binary(max_size=300) | token_soup)
def test_any_bytes_are_lexed(data):
    with contextlib.suppress(Error):
        assert 0 <= syntax.parse(data).end <= len(data)
        assert sum(map(len, operations(data))) <= 2 * len(data) + 2
        text = parse_cmap(data).text(0x41)
        assert text is None or isinstance(text, str)


def literal(data):
    return b"(" + data.replace(b"\\", b"\\\\").replace(b"(", b"\\(").replace(b")", b"\\)") + b")"


awkward = st.binary(max_size=8) | st.text("()\\a0<%\n", max_size=6).map(str.encode)


@seeded
@given(awkward)
def test_any_string_survives_being_written(data):
    assert syntax.parse(literal(data)).value == data
    assert syntax.parse(b"<%s>" % data.hex().encode()).value == data


@seeded
@given(st.lists(st.lists(st.tuples(st.integers(-999, 999), awkward), max_size=4), min_size=1, max_size=4))
def test_shown_strings_keep_their_kerns_and_operators(arrays):
    operands = [
        b"[%s]" % b"".join(b"%d%s" % (kern, literal(data)) for kern, data in items) for items in arrays
    ]
    pieces = strings.split_strings(operands)
    wanted = [
        (show, kern, len(data)) for show, items in enumerate(arrays) for kern, data in [*items, (0, b"")]
    ]
    assert list(zip(pieces.show, pieces.kern, pieces.length, strict=True)) == wanted
    assert pieces.data == b"".join(data for items in arrays for _, data in items)


_KERNS = [b"-", b".", b"5", b"0", b"12.5", b"-3", b"123456789", b" ", b"\n", b"[", b"]"]
_LITERALS = [
    b"(a)",
    b"(3)",
    b"(<)",
    rb"(\101)",
    rb"(\(x)",
    rb"(\\n)",
    rb"(\f)",
    rb"(\7)",
    rb"(\777)",
    rb"(\12)",
]
_HEXADECIMALS = [b"<41>", b"<00fF>", b"<4>", b"<4 1>", b"<>", b"<zz>"]


@seeded
@given(
    st.sampled_from([_LITERALS, _HEXADECIMALS, _LITERALS + _HEXADECIMALS]).flatmap(
        lambda kind: st.lists(st.lists(st.sampled_from(kind + _KERNS), max_size=5).map(b"".join), min_size=1)
    )
)
def test_strings_are_split_alike_with_and_without_a_comment_among_them(operands):
    plain, commented = (strings.split_strings([*operands, last]) for last in (b"", b"%\n"))
    assert plain.data == commented.data
    for field in ("length", "kern", "show"):
        assert getattr(plain, field).tolist() == getattr(commented, field)[:-1].tolist()
