"""From character codes to text and widths, for each way in which a font may give them."""

import pytest
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable
from pytest import approx

from decoding import START, cff, cmap, composite, letters, page, saved, shown, truetype
from minipdf import stream, text_width
from pdflayout.decode.fonts.style import described
from pdflayout.decode.shapes.programs import read_drawings

HELVETICA = "/Subtype /Type1 /BaseFont /Helvetica"
EMBEDDED = "/Subtype /Type1 /BaseFont /Made /FontDescriptor << /Flags 4 /FontFile 4 0 R >>"
PROGRAM = "/FontDescriptor << /Flags 4 /FontFile2 4 0 R >>"


def differences(names, font=HELVETICA):
    return f"{font} /Encoding << /Differences [1 {names}] >>"


@pytest.mark.parametrize(
    ("font", "operand", "text"),
    [
        (f"{HELVETICA} /Encoding /WinAnsiEncoding", "<80817fada0e9>", "€••- é"),
        (f"{HELVETICA} /Encoding /MacRomanEncoding", "<adb0b2b3b9c38e>", "≠∞≤≥π√é"),
        (f"{HELVETICA} /Encoding /MacExpertEncoding", "<31615747da>", "1aﬁ¼¹"),
        (HELVETICA, "<27f1ae>", "’æﬁ"),
        ("/Subtype /TrueType /BaseFont /Verdana /FontDescriptor << /Flags 32 >>", "<f1>", "æ"),
        ("/Subtype /Type1 /BaseFont /Symbol", "<6163b3e5fe>", "αχ≥∑⎭"),
        ("/Subtype /TrueType /BaseFont /SymbolMT /Encoding /WinAnsiEncoding", "<b7>", "•"),
        ("/Subtype /Type1 /BaseFont /ZapfDingbats", "<346c48acfe>", "✔●★①➾"),
        ("/Subtype /TrueType /BaseFont /Wingdings-Regular", "<a7fc>", "▪✓"),
        (differences("/a20 /a71", "/Subtype /Type1 /BaseFont /ZapfDingbats"), "<0102>", "✔●"),
        (differences("/uni0041 /u1D400 /f_i /a.sc /Asmall /oneoldstyle"), "<010203040506>", "A𝐀fiaa1"),
        (differences("/summationdisplay /parenleftBigg /lessmuch /H11005"), "<01020304>", "∑(≪="),
        (differences("/G41 /C66 /mystery"), "<010203>", "AB\ufffd"),
        (differences("225 /mystery"), "<e1>", "á"),
    ],
)
def test_encodings_and_glyph_names(font, operand, text):
    content = shown(operand, font)
    assert (letters(content), content.damaged) == (text, False)


def test_an_indirect_base_encoding():
    assert (
        letters(shown("<e9>", f"{HELVETICA} /Encoding << /BaseEncoding 4 0 R >>", o4="/WinAnsiEncoding"))
        == "é"
    )


@pytest.mark.parametrize(
    ("font", "operand", "advances"),
    [
        (f"{HELVETICA} /FirstChar 97 /Widths [900 100]", "(abc)", [9, 1, 5]),
        (differences("/Euro /W"), "<0102>", [5.56, 9.44]),
        ("/Subtype /TrueType /BaseFont /Arial-BoldMT", "(i)", [2.78]),
        ("/Subtype /TrueType /BaseFont /TimesNewRomanPSMT", "(a)", [4.44]),
        ("/Subtype /TrueType /BaseFont /CourierNewPSMT", "(i)", [6]),
        ("/Subtype /TrueType /BaseFont /Unheard", "(a)", [5.56]),
        ("/Subtype /Type1 /BaseFont /ZapfDingbats", "(4)", [8.46]),
        ("/Subtype /Type1 /BaseFont /Symbol", "(aD)", [6.31, 6.12]),
        (
            "/Subtype /Type1 /FirstChar 97 /Widths [400] /FontDescriptor << /MissingWidth 300 >>",
            "(ab)",
            [4, 3],
        ),
        (
            composite(descendant="/DW 700 /W [1 [100 200] 5 4000000000 300]"),
            "<000100020003ffff>",
            [1, 2, 7, 3],
        ),
    ],
)
def test_widths(font, operand, advances):
    assert shown(operand, font).glyphs.advance.tolist() == approx(advances)


def test_ascent_and_descent_are_the_descriptors_where_sane():
    def extent(descriptor):
        return shown("(a)", f"{HELVETICA} {descriptor}").glyphs.fonts[0][1:3]

    assert extent("") == (0.718, 0.207)
    assert extent("/FontDescriptor << /Ascent 900 /Descent -300 >>") == (0.9, 0.3)
    assert extent("/FontDescriptor << /Ascent 2048 /Descent 0 >>") == (0.8, 0.2)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("2 beginbfchar <01> <0041> <0002> <42> endbfchar", "AB"),
        ("1 beginbfrange <01> <0002> <d835dc00> endbfrange", "𝐀𝐁"),
        ("1 beginbfrange <01> <02> [<00660069> <0078>] endbfrange", "fix"),
        ("2 beginbfchar <01> <66006900> <02> <6600> endbfchar", "fi昀"),
        ("1 beginbfrange <01> <02> <66006900> endbfrange", "fi昀椁"),
        ("def 1 beginbfrange <01> <02> 65 endbfrange", "AB"),
        ("1 begincidrange <01> <02> 97 endcidrange", "ab"),
        ("1 beginbfrange <00000000> <ffffffff> <0040> endbfrange", "AB"),
        ("2 beginbfrange <00> <09> <0040> <02> <03> <0061> endbfrange", "Aa"),
        ("2 beginbfchar <01> /eacute % <01> <0041>\n<02> <00a0> endbfchar", "é "),
        ("2 beginbfchar <01> <0000> <02> <001b> endbfchar", "yz"),
        ("2 beginbfchar <01> <200b> <02> <202e0041> endbfchar", "A"),
        ("2 beginbfchar <01> <0020002e> <02> <00090020> endbfchar", ". "),
        ("1 beginbfchar <01> <d800> endbfchar", "yz"),
    ],
)
def test_to_unicode_and_the_encoding_behind_it(body, text):
    assert letters(shown("<0102>", differences("/y /z") + " /ToUnicode 4 0 R", o4=cmap(body))) == text


@pytest.mark.parametrize(
    ("name", "mapped", "text"),
    [
        ("T", "t", "T"),
        ("Eacute", "é", "É"),
        ("f_i", "i", "fi"),
        ("T_h", "h", "Th"),
        ("ff", "f", "ﬀ"),
        ("a", "A", "A"),
        ("a.sc", "a", "a"),
        ("T", "x", "x"),
        ("theta", "¹", "θ"),
        ("lessequal", "f", "≤"),
        ("gamma", "µ", "γ"),
        ("delta", "µ", "µ"),
        ("minus", "2", "−"),
        ("minus", "-", "-"),
        ("theta", "ϑ", "ϑ"),
        ("epsilon1", "ǫ", "ϵ"),
    ],
)
def test_a_name_beats_a_map_that_lowers_a_capital_cuts_a_ligature_or_garbles_a_sign(name, mapped, text):
    body = cmap(f"1 beginbfchar <01> <{ord(mapped):04x}> endbfchar")
    assert letters(shown("<01>", differences(f"/{name}") + " /ToUnicode 4 0 R", o4=body)) == text


def test_a_name_beats_a_private_use_character():
    to_unicode = cmap("2 beginbfchar <01> <e03c> <02> <e000> endbfchar")
    assert (
        letters(shown("<0102>", differences("/t_t /logo") + " /ToUnicode 4 0 R", o4=to_unicode)) == "tt\ue000"
    )


@pytest.mark.parametrize(
    ("name", "target", "text"),
    [
        ("SymbolMT", "f061", "α"),
        ("Wingdings", "f0a7", "▪"),
        ("Wingdings", "00a7", "▪"),
        ("LinLibertine", "e03c", "tt"),
    ],
)
def test_private_use_characters_of_well_known_fonts(name, target, text):
    font = composite(name=name, extra="/ToUnicode 4 0 R")
    assert letters(shown("<0001>", font, o4=cmap(f"1 beginbfchar <0001> <{target}> endbfchar"))) == text


def with_cmaps(codes, platforms):
    """A TrueType program whose glyphs from number 1 have the codes in a cmap for each platform."""
    names = [f"g{code}" for code in codes]
    program = truetype(names, {})
    program["cmap"].tables = []
    for platform in platforms:
        table = CmapSubtable.newSubtable(4 if platform == 3 else 6)
        table.platformID, table.platEncID, table.language = platform, 0, 0
        table.cmap = {code + 0xF000 * (platform == 3): name for code, name in zip(codes, names, strict=True)}
        program["cmap"].tables.append(table)
    return saved(program)


@pytest.mark.parametrize(
    ("name", "codes", "platforms", "text"),
    [
        ("Symbol", b"\xb7\xa3a", (1, 3), "•≤α"),
        ("Wingdings", b"\xa7\xe0l", (1, 3), "▪→●"),
        ("Made", b"\xb7\xa7a", (1, 3), "•▪a"),
        ("Made", b"\xb7\xa7a", (1,), "∑ßa"),
    ],
)
@pytest.mark.parametrize("extra", ["", "/ToUnicode 5 0 R"])
def test_the_macintosh_cmap_of_a_symbol_font_is_not_macroman(name, codes, platforms, text, extra):
    font = composite(name=name, descendant="/FontDescriptor << /FontFile2 4 0 R >>", extra=extra)
    entries = " ".join(f"<000{glyph}> <f0{code:02x}>" for glyph, code in enumerate(codes, 1))
    mapped = cmap(f"3 beginbfchar {entries} endbfchar")
    assert letters(shown("<000100020003>", font, o4=with_cmaps(codes, platforms), o5=mapped)) == text


@pytest.mark.parametrize("extra", ["", "/ToUnicode 4 0 R"])
def test_wingdings_is_known_by_its_glyph_numbers_where_the_map_only_repeats_them(extra):
    mapped = cmap("1 beginbfrange <0000> <00ff> <0000> endbfrange")
    content = shown("<0039007a008300be>", composite(name="Wingdings-Regular", extra=extra), o4=mapped)
    assert letters(content) == "✓●▪➢"


@pytest.mark.parametrize(
    ("name", "target", "text"),
    [
        ("Cambria", "002d00ad2010", "-"),
        ("Cambria", "00b503bc", "μ"),
        ("Cambria", "03942206", "Δ"),
        ("Wingdings", "00a7f0a7", "▪"),
        ("Cambria", "002d002d", "--"),
        ("Cambria", "002d003e", "->"),
    ],
)
def test_a_glyph_that_is_mapped_to_all_of_its_characters_is_one(name, target, text):
    font = composite(name=name, extra="/ToUnicode 4 0 R")
    assert letters(shown("<0001>", font, o4=cmap(f"1 beginbfchar <0001> <{target}> endbfchar"))) == text


@pytest.mark.parametrize(("name", "text"), [("ABCDEF+Calibri-Bold", "atitt"), ("Made", "a\ufffd\ufffd")])
def test_ligatures_that_the_map_of_calibri_leaves_out(name, text):
    font = composite(name=name, extra="/ToUnicode 4 0 R")
    assert letters(shown("<0102019f01a9>", font, o4=cmap("1 beginbfchar <0102> <0061> endbfchar"))) == text


def test_several_characters_share_a_glyph_in_the_order_seen():
    font = composite(descendant="/DW 600", extra="/ToUnicode 4 0 R")
    content = shown(
        "<00010002>", font, o4=cmap("2 beginbfchar <0001> <06440627> <0002> <00650301> endbfchar")
    )
    assert letters(content) == "\u0627\u0644e\u0301"
    assert (content.glyphs.x.tolist(), content.glyphs.advance.tolist()) == (
        [100, 103, 106, 112],
        [3, 3, 6, 0],
    )


def test_a_soft_hyphen_that_is_seen_inside_a_line_is_a_hyphen():
    font = f"/F << {HELVETICA} /ToUnicode 4 0 R >>"
    objects = {4: cmap("1 beginbfchar <2d> <00ad> endbfchar")}
    assert (
        letters(page(START + "(x-ray im-) Tj 0 -12 Td (age) Tj", fonts=font, objects=objects))
        == "x-ray im\xadage"
    )


def test_a_soft_hyphen_alone_or_after_a_digit_is_a_hyphen():
    font = f"/F << {HELVETICA} /ToUnicode 4 0 R >>"
    objects = {4: cmap("1 beginbfchar <2d> <00ad> endbfchar")}
    row = START + "(Fees) Tj 80 0 Td (-) Tj 80 0 Td (80,00-) Tj"
    assert letters(page(row, fonts=font, objects=objects)) == "Fees-80,00-"


def test_the_built_in_encoding_of_type_1_lies_under_the_differences():
    program = stream(b"%!PS /Encoding 256 array dup 11 /alpha put dup 8#141 /beta put def currentfile eexec")
    assert letters(shown("<0b612001>", differences("/gamma", EMBEDDED), o4=program)) == "αβ γ"
    standard = stream(b"%!PS /Encoding StandardEncoding def currentfile eexec")
    assert letters(shown("<ae>", EMBEDDED + " /Encoding /Bogus", o4=standard)) == "ﬁ"


def test_the_built_in_encoding_of_cff():
    font = EMBEDDED.replace("FontFile", "FontFile3")
    assert letters(shown("<0c68>", font, o4=cff({12: "fi", 104: "angbracketleft"}))) == "ﬁ⟨"


def test_code_0_of_a_cff_program_has_its_glyph():
    program = cff({0: "minus", 104: "angbracketleft"})
    assert letters(shown("<0068>", EMBEDDED.replace("FontFile", "FontFile3"), o4=program)) == "−⟨"


def test_a_symbolic_truetype_font_is_read_through_its_own_tables():
    program = truetype(["one", "two"], {0x416: "one", 0x3B1: "two"})
    symbols = CmapSubtable.newSubtable(4)
    symbols.platformID, symbols.platEncID, symbols.language = 3, 0, 0
    symbols.cmap = {0xF021: "one", 0xF022: "two"}
    program["cmap"].tables.append(symbols)
    assert letters(shown("<2122>", f"/Subtype /TrueType {PROGRAM}", o4=saved(program))) == "Жα"


def test_a_cid_font_falls_back_to_the_programs_cmap_and_names():
    program = saved(truetype(["ecaron", "f_t", "x"], {0x11B: "ecaron"}, keep_names=True))
    font = composite(descendant=f"{PROGRAM} /CIDToGIDMap 5 0 R")
    assert (
        letters(shown("<000100020000>", font, o4=program, o5=stream(bytes([0, 0, 0, 2, 0, 1]))))
        == "ftě\ufffd"
    )


def test_an_empty_glyph_that_to_unicode_omits_is_a_space():
    program = saved(truetype(["a", "b", "c"], {}, blank=["b"]))
    font = composite(descendant=PROGRAM, extra="/ToUnicode 5 0 R")
    to_unicode = cmap("1 beginbfchar <0001> <0041> endbfchar")
    assert letters(shown("<000100020003>", font, o4=program, o5=to_unicode)) == "A \ufffd"


def test_a_broken_program_says_nothing():
    assert letters(shown("<0001>", composite(descendant=PROGRAM), o4=stream(b"\0\1\0\0junk"))) == "\ufffd"


def test_glyph_numbers_are_read_as_ascii_only_where_the_widths_agree():
    def read(widths):
        codes = "".join(f"{ord(char) - 29:04x}" for char in "Wilma")
        listed = " ".join(f"{ord(char) - 29} [{width}]" for char, width in widths.items())
        font = composite(name="AAAAAA+ArialMT", descendant=f"{PROGRAM} /W [{listed}]")
        return letters(shown(f"<{codes}>", font, o4=stream(b"")))

    assert read({char: text_width(char, 1000) for char in "Wilmart"}) == "Wilma"
    assert read({char: text_width(char, 1100, "Serif") + 30 for char in "Wilmartenoscdup, "}) == "Wilma"
    assert read({char: 500 + 20 * index for index, char in enumerate("Wilmart")}) == "\ufffd" * 5


@pytest.mark.parametrize(
    ("encoding", "ordering", "operand", "text"),
    [
        ("/90ms-RKSJ-H", "Japan1", "A日本ｱ".encode("cp932").hex(), "A日本ｱ"),
        ("/90ms-RKSJ-H", "Japan1", "81ad" + "日".encode("cp932").hex(), "\ufffd日"),
        ("/GBK-EUC-H", "GB1", "中a文".encode("gbk").hex(), "中a文"),
        ("/KSCms-UHC-H", "Identity", "한글".encode("cp949").hex(), "한글"),
        ("/UniJIS-UTF16-H", "Identity", "𠮷 野".encode("utf-16-be").hex(), "𠮷 野"),
        ("/UniAKR-UTF16-H", "KR", "한".encode("utf-16-be").hex(), "한"),
        ("/Identity-H", "Japan1", "034b0022", "あA"),
        ("/HKscs-B5-H", "CNS1", "𠝹𨋢".encode("big5hkscs").hex(), "𠝹𨋢"),
        ("/Identity-H", "CNS1", "36b0", "\U000200cc"),
    ],
)
def test_predefined_cmaps(encoding, ordering, operand, text):
    assert letters(shown(f"<{operand}>", composite(encoding, ordering=ordering))) == text


def test_a_cff_program_without_a_charset_has_the_default_one():
    data = cff({65: "space", 66: "exclam"}).partition(b"stream\n")[2]
    # The charset operator, 15, gives way to one that does no harm: 13, for the font's unique number.
    operator = data.index(b"\x0f", data.index(b"Made"))
    program = data[:operator] + b"\x0d" + data[operator + 1 :]
    assert read_drawings(program).names == [".notdef", "space", "exclam"]
    font = "/Subtype /Type1 /FontDescriptor << /FontFile3 4 0 R >>"
    assert letters(shown("(B)", font, o4=stream(program))) == "!"


def test_a_partial_to_unicode_is_keyed_by_code_and_backed_by_the_collection():
    font = composite("/90ms-RKSJ-H", extra="/ToUnicode 4 0 R", ordering="Japan1")
    assert letters(shown("<82a082a2>", font, o4=cmap("1 beginbfchar <82a0> <0058> endbfchar"))) == "Xい"


def test_cids_that_are_mapped_from_the_space_upwards_are_characters():
    font = composite(descendant=f"{PROGRAM} /CIDToGIDMap 5 0 R")
    assert letters(shown("<00410020>", font, o4=stream(b""), o5=stream(bytes(64) + b"\0\7" * 99))) == "A "


def test_an_identity_to_unicode():
    assert letters(shown("<004103b1>", composite(extra="/ToUnicode /Identity-H"))) == "Aα"


def test_an_embedded_cmap_with_codes_of_mixed_length():
    encoding = cmap(
        "2 begincodespacerange <00> <7f> <8000> <ffff> endcodespacerange "
        "1 begincidrange <20> <7e> 1 endcidrange 1 begincidchar <8001> 843 endcidchar"
    )
    font = f"/F << {composite('4 0 R', '/DW 500 /W [843 [1000]]', ordering='Japan1')} >>"
    content = page(START + "3 Tw <4180012090004280> Tj", fonts=font, objects={4: encoding})
    assert (letters(content), content.glyphs.x.tolist()) == ("Aあ \ufffdB", [100, 105, 115, 123, 128])


def test_an_embedded_cmap_may_build_on_another_and_be_vertical():
    encoding = cmap("/Identity-H usecmap /WMode 1 def 1 begincidchar <0001> 843 endcidchar")
    content = shown("<0001034d>", composite("4 0 R", ordering="Japan1"), o4=encoding)
    assert (letters(content), content.glyphs.angle[0]) == ("あい", 90)


def type3(matrix, width, names="97 /a /n"):
    return (
        f"/Subtype /Type3 /FontMatrix [{matrix} 0 0] /FirstChar 97 /Widths [{width} {width}] "
        f"/Encoding << /Differences [{names}] >>"
    )


@pytest.mark.parametrize("matrix", ["0.001 0 0 0.001", "0.001 0 0.0005 0.001", "0.001 0 0 -0.001"])
def test_type_3_advances_follow_the_matrix(matrix):
    glyphs = shown("(ab)", type3(matrix, 500)).glyphs
    assert (glyphs.advance.tolist(), glyphs.size[0], glyphs.angle[0]) == (approx([5, 5]), 10, 0)


def test_a_type_3_font_in_pixels_gets_an_em_from_its_widths():
    content = page("BT /F 0.12 Tf 9 9 Td (ab) Tj", fonts=f"/F << {type3('1 0 0 -1', 42)} >>")
    assert content.glyphs.size[0] == approx(10, abs=0.5)


def test_a_type_3_font_of_only_narrow_glyphs_keeps_its_em():
    assert shown("(a)", type3("0.001 0 0 0.001", 250, "97 /period")).glyphs.size[0] == 10


def test_bitmap_fonts_from_tex_keep_their_ligatures():
    names = " ".join(f"{code} /a{code}" for code in b"\x0c{aeinst")
    assert letters(shown(r"(\014ne{)", type3("0.01 0 0 0.01", 50, names))) == "ﬁne–"
    assert letters(shown("(an)", type3("0.01 0 0 0.01", 50, "97 /CP 110 /D2"))) == "an"


@pytest.mark.parametrize(("name", "expected"), [("a97", "a"), ("quote", "❛")])
def test_the_dingbats_that_ghostscript_makes_of_numbered_glyphs_are_ignored(name, expected):
    font = type3("0.01 0 0 0.01", 50, f"97 /{name}") + " /ToUnicode 4 0 R"
    assert letters(shown("(a)", font, o4=cmap("1 beginbfchar <61> <275b> endbfchar"))) == expected


def test_a_bitmap_font_in_the_cork_encoding_has_its_quotes_and_letters():
    names = " ".join(f"{code} /a{code}" for code in b"\x10\x11\x1baeinst\xa3")
    assert letters(shown(r"(\020\033\243\021)", type3("0.01 0 0 0.01", 50, names))) == "“ﬀč”"


@pytest.mark.parametrize("entry", ["Widths", "Encoding", "ToUnicode"])
def test_a_font_that_has_lost_a_part_is_reported(entry):
    content = shown("(a)", f"{HELVETICA} /{entry} 50 0 R")
    assert (letters(content), content.damaged) == ("a", True)


def test_a_missing_font_costs_no_text_and_is_reported():
    content = page("BT /Gone 9 Tf 9 9 Td (a) Tj /Sans 9 Tf (b) Tj", fonts="/Gone 50 0 R")
    assert (letters(content), content.damaged) == ("ab", True)
    assert not page("BT /Gone 9 Tf /Sans 9 Tf 9 9 Td (b) Tj").damaged


@pytest.mark.parametrize(
    ("name", "descriptor", "style"),
    [
        ("ABCDEF+Minion-BoldIt", {}, (True, True)),
        ("BOLDAA+Minion", {"ItalicAngle": 0.4}, (False, False)),
        ("ABCDEF+CMSSBX10", {}, (True, False)),
        ("HiraMinProN-W6", {}, (True, False)),
        ("HiraMinProN-W3", {}, (False, False)),
        ("F1", {"FontWeight": 700}, (True, False)),
        ("F1", {"Flags": 1 << 18 | 1 << 6}, (True, True)),
        ("F1", {"ItalicAngle": -12}, (False, True)),
    ],
)
def test_style_comes_from_the_name_or_the_descriptor(name, descriptor, style):
    font = described(name, descriptor)
    assert (font.bold, font.italic) == style


@pytest.mark.parametrize(
    ("mac_style", "style"), [(0, (False, False)), (1, (True, False)), (2, (False, True))]
)
def test_the_style_of_a_font_without_a_real_name_comes_from_its_program(mac_style, style):
    program = truetype(["a"], {97: "a"})
    program["head"].macStyle = mac_style
    font = composite(name="CIDFont+F2", descendant="/FontDescriptor << /FontFile2 4 0 R >>")
    (found,) = shown("<0001>", font, o4=saved(program)).glyphs.fonts
    assert (found.bold, found.italic) == style


@pytest.mark.parametrize(
    ("widths", "text"), [("278 222 500", "fifi"), ("600 600 600", "fii"), ("278 222 700", "fii")]
)
def test_a_ligature_that_is_mapped_to_its_last_letter_is_known_by_its_width(widths, text):
    font = composite(descendant=f"/W [1 [{widths}]]", extra="/ToUnicode 4 0 R")
    mapped = cmap("3 beginbfchar <0001> <0066> <0002> <0069> <0003> <0069> endbfchar")
    assert letters(shown("<000100020003>", font, o4=mapped)) == text


def test_a_small_capital_as_wide_as_a_ligature_stays_one_letter():
    font = composite(descendant="/W [1 [278 222 500 400 520]]", extra="/ToUnicode 4 0 R")
    mapped = cmap(
        "5 beginbfchar <0001> <0066> <0002> <006c> <0003> <006c> <0004> <0065> <0005> <0065> endbfchar"
    )
    assert letters(shown("<00050003>", font, o4=mapped)) == "el"
