import pytest

import pdflayout
from pdflayout.decode import Decoder
from pdflayout.structure.neighbours import WORD_REACH
from pdflayout.text.joining import Joiner
from pdflayout.text.vocabulary import Vocabulary, count_words
from sample_pages import flow, lines, pdf, script_pdf


def joined(broken, elsewhere="", remove="auto"):
    vocabulary = Vocabulary(lambda: [count_words(broken + "\n" + elsewhere)])
    return Joiner(remove, vocabulary).paragraph(broken.split("\n"))


@pytest.mark.parametrize(
    "broken, elsewhere, expected",
    [
        ("in these pregnan-\ncies", "", "in these pregnancies"),
        ("INTRO-\nDUCTION", "", "INTRODUCTION"),
        ("the PUMP_\nSTATE flag", "", "the PUMP_STATE flag"),
        ("GPT-\n2’s data", "", "GPT-2’s data"),
        ("a 12-\nvolt lamp", "", "a 12-volt lamp"),
        ("long-\nterm goals", "The Long-Term plan", "long-term goals"),
        ("long-\nterm goals", "for a long time, each term", "long-term goals"),
        ("co-\noperate", "they co-operate", "co-operate"),
        ("co-\noperate", "they cooperate, cooperate and co-operate", "cooperate"),
        ("data-\nbases", "the data in a database at two bases", "databases"),
        ("off-\nsets", "an off-set", "off-sets"),
        ("with-\nout", "with a way out", "without"),
        ("pre-\ncisely", "pre-war and pre-paid", "precisely"),
        ("non-\nEuropean", "", "non-European"),
        ("Map-\nReduce", "with MapReduce", "MapReduce"),
        ("TCP-\nfriendly", "", "TCP-friendly"),
        ("e-\nmail", "", "e-mail"),
        ("well-\nknown", "", "well-known"),
        ("high-\nthroughput", "", "high-throughput"),
        ("neighbor-\njoining", "", "neighbor-joining"),
        ("more-\nover", "more is over", "moreover"),
        ("over-\nexpression", "", "overexpression"),
        ("Hand-\nball", "der Hund lief " * 20, "Handball"),
        ("self-\nishness", "", "selfishness"),
        ("state-of-\nthe-art", "one of the best", "state-of-the-art"),
        ("pre-\nand post-war", "", "pre- and post-war"),
        ("a thous-\nand boats", "", "a thousand boats"),
        ("ﬁre-\nproof", "a fire-proof box", "ﬁre-proof"),
        ("Ver-\nträge", "", "Verträge"),
        ("https://example.com/tide-\ntables", "tidetables", "https://example.com/tide-tables"),
        ("10.18653/v1/D19-\n1371", "", "10.18653/v1/D19-1371"),
        ("see https://example.com/\ntides/today", "", "see https://example.com/tides/today"),
        ("see https://example.com/\nThe rest", "", "see https://example.com/ The rest"),
        ("a dash -\nand more", "", "a dash - and more"),
        ("pages 10–\n22", "", "pages 10–22"),
        ("in 1990\xad\n95", "", "in 1990-95"),
        ("invoice INV-\nAB12, paid", "", "invoice INV-AB12, paid"),
        ("550e840a-\ne29b-41d4", "", "550e840a-e29b-41d4"),
        ("short-\nand long term", "", "short- and long term"),
        ("see www.example.com.\n2024 was wet", "", "see www.example.com. 2024 was wet"),
        ("see www.example.com.\nau/tides", "", "see www.example.com.au/tides"),
        ("long\xad\nterm", "long-term", "longterm"),
        ("har\xadbour in 1990\xad95", "", "harbour in 1990-95"),
    ],
)
def test_auto_judges_by_the_documents_own_words(broken, elsewhere, expected):
    assert joined(broken, elsewhere) == expected


def test_a_document_that_never_hyphenates_keeps_its_hyphens():
    typed = (
        "sea-\nborne, tide-\nswept, salt-\ncaked, wind-\nblown, sun-\nbaked. The sea tide, salt wind and sun"
    )
    assert joined("sea-\nfaring", typed) == "sea-faring"
    assert joined("sea-\nfaring", "The sea") == "seafaring"


@pytest.mark.parametrize(
    "remove, expected",
    [
        ("all", "GPT2 in harbour today"),
        ("soft", "GPT-2 in har-bour today"),
        ("none", "GPT-2 in har-bour to\xadday"),
    ],
)
def test_the_other_choices_do_as_they_say(remove, expected):
    assert joined("GPT-\n2 in har-\nbour to\xad\nday", remove=remove) == expected


@pytest.mark.parametrize(
    "remove, expected",
    [
        (None, "the har-\nbour of GPT-\n2 is to\xad\nday\nshut\n"),
        ("none", "the har-\nbour of GPT-\n2 is to\xad\nday\nshut\n"),
        ("soft", "the har-\nbour of GPT-\n2 is today\nshut\n"),
        ("auto", "the harbour of GPT-2 is today\nshut\n"),
        ("all", "the harbour of GPT2 is today\nshut\n"),
    ],
)
def test_raw_joins_only_the_lines_that_end_in_a_broken_word(remove, expected):
    printed = ["the har-", "bour of GPT-", "2 is to\xad", "day", "shut"]
    page = script_pdf([(72, 100 + 12 * index, line) for index, line in enumerate(printed)], advance=500)
    assert pdflayout.extract_text(page, "raw", remove_hyphens=remove) == expected + "\f"


BROKEN = lines(72, 100, ["The crews of the two boats agreed to co-", "operate until the end of the season."])
EVIDENCE = lines(72, 100, ["They co-operate well."])


def test_evidence_comes_from_pages_that_are_not_selected():
    assert "cooperate" in flow(BROKEN)[0]
    assert "co-operate" in flow(BROKEN, "", EVIDENCE, pages=[1])[0]
    assert "co-operate" in flow(EVIDENCE, "", BROKEN, pages=[3])[0]


def test_a_page_is_the_same_whatever_was_read_before():
    data = pdf(EVIDENCE, *[BROKEN] * (WORD_REACH + 2))
    whole = pdflayout.extract_text(data, "flow").split("\f")
    for number in (2, WORD_REACH + 1, WORD_REACH + 2):
        assert pdflayout.extract_text(data, "flow", pages=[number]) == whole[number - 1] + "\f"
    assert "co-operate" in whole[WORD_REACH]
    assert "cooperate" in whole[WORD_REACH + 1]


def test_soft_hyphens_leave_a_table_aligned():
    joiner = Joiner("auto", Vocabulary(list))
    assert joiner.padded("har\xadbour dues   12   to\xadday") == "harbour dues    12   today"


def test_a_nearby_page_past_a_limit_costs_only_its_evidence(monkeypatch):
    read = Decoder.content

    def refuse_the_second(pdf_file, number, *rest):
        if number == 2:
            raise pdflayout.LimitError("page 2 is too large")
        return read(pdf_file, number, *rest)

    monkeypatch.setattr(Decoder, "content", refuse_the_second)
    assert "co-operate" in flow(BROKEN, "", EVIDENCE, pages=[1], no_headers=True)[0]
    with pytest.raises(pdflayout.LimitError):
        flow(BROKEN, "", EVIDENCE)


@pytest.mark.parametrize(
    ("broken", "expected"),
    [
        ("https://example.org/\ntides/may.\npdf", "https://example.org/tides/may.pdf"),
        ("https://example.org/may.pdf\njune.pdf", "https://example.org/may.pdf june.pdf"),
        ("https://example.org/tides\nand more", "https://example.org/tides and more"),
    ],
)
def test_an_address_that_a_narrow_cell_cuts_is_whole_again(broken, expected):
    assert joined(broken) == expected


@pytest.mark.parametrize(
    "broken, expected",
    [("Requir\ned", "Required"), ("PERCE\nNTAGE (%)", "PERCENTAGE (%)"), ("Time\ns", "Time s")],
)
def test_a_word_that_is_wider_than_its_cell_is_whole_again(broken, expected):
    assert joined(broken) == expected
