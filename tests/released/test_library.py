"""What a program written against a release relies on. Add to these lists, and take nothing from them."""

import inspect
import io
import os
import pickle
import shutil
from importlib import import_module
from pathlib import Path

import pytest

import pdflayout
from command import PAPER, numbered, save

STORED = Path(__file__).parent  # a folder for each release, with what that release wrote

HOMES = {
    "pdflayout": "Char Document Error InputError LimitError NoTextError OcrError OptionError OutputError Page"
    " PasswordError Result Table Word convert convert_many extract_text open __version__"
    " Block Cell Match Status is_compiled tune_process",
    # Pickles name these modules.
    "pdflayout.document": "Document extract_text open",
    "pdflayout.page": "Page",
    "pdflayout.records": "Char Table Word Block Cell Match",
    "pdflayout.api.document": "Document extract_text open",
    "pdflayout.api.page": "Page",
    "pdflayout.base.build": "is_compiled",
    "pdflayout.run.batch": "convert_many",
    "pdflayout.run.result": "Result",
    "pdflayout.run.single": "convert",
    "pdflayout.run.tuning": "tune_process",
    "pdflayout.conversion.result": "Result",
    "pdflayout.errors": "Error InputError LimitError NoTextError OcrError OptionError OutputError"
    " PasswordError",
}
NEEDED = inspect.Parameter.empty
RUN = {"jobs": None, "timeout": None, "report": None, "progress": None, "reword": None}
OCR = {"ocr": False, "ocr_language": "eng", "ocr_all": False}
# For each function, the parameters that may be given by position, and the other named ones.
SIGNATURES = {
    "open": ({"source": NEEDED, "password": None}, OCR),
    "extract_text": ({"source": NEEDED, "mode": "layout"}, {"password": None, "pages": None, **OCR}),
    "convert": ({"source": NEEDED, "output": NEEDED}, RUN),
    "convert_many": ({"inputs": NEEDED, "output_dir": NEEDED}, {"executor": None, "resume": False, **RUN}),
    "Page.text": ({"self": NEEDED, "mode": "layout"}, {"pages": None}),
    "Page.table": ({"self": NEEDED, "columns": None}, {}),
    "Page.search": ({"self": NEEDED, "pattern": NEEDED}, {}),
    "Page.crop": ({"self": NEEDED, "box": NEEDED}, {}),
    "Page.filter": ({"self": NEEDED, "keep": NEEDED}, {}),
    "Document.close": ({"self": NEEDED}, {}),
    "Table": (
        dict.fromkeys(("rows", "x0", "x1", "top", "bottom"), NEEDED),
        {"header_rows": 0, "caption": None, "decimal_mark": None},
    ),
    "Table.to_pandas": ({"self": NEEDED}, {}),
    "is_compiled": ({}, {}),
    "tune_process": ({}, {}),
}
TEXT_KEYWORDS = [
    ("layout", {"crop": (0, 0, 300, 300), "margins": (10, 10), "width": 80}),
    ("layout", {"crop": [0, 0, 300, 300], "margins": None, "width": None, "ligatures": None}),
    ("raw", {"no_headers": True, "no_diagonal": True, "ligatures": "keep", "quotes": "straight"}),
    ("flow", {"remove_hyphens": "soft", "keep_lines": True}),
    ("flow", {"hidden_text": "drop", "width": 60, "column_gap": 1.0, "cropbox": True}),
    ("layout", {"columns": "auto", "window": (0, 0, 612, 792), "page_breaks": True}),
    ("layout", {"columns": [306], "pitch": 5}),
]
CONVERT_KEYWORDS = [
    *({"mode": mode, **keywords} for mode, keywords in TEXT_KEYWORDS),
    *({"mode": mode} for mode in ("csv", "json", "explain", "bbox", "bbox-layout", "tsv", None)),
    {"mode": "json", "chars": True, "width": 80},
    {"mode": "json", "blocks": True, "columns": "auto", "ocr_all": False},
    {"mode": "markdown", "remove_hyphens": "none", "page_breaks": False, "eol": "dos"},
    {"mode": "csv", "table": 1, "encoding": "utf-8-sig"},
    {"mode": "xlsx", "table": 1, "columns": (306,)},
    {"mode": "bbox", "resolution": 144, "cropbox": True, "column_gap": 1.0},
    {"pages": "1-", "password": ["one", "two"], "encoding": "Latin1", "eol": "dos", "page_breaks": False},
    {"pages": [1], "password": "one", "write_empty": True, "htmlmeta": True, "ocr": False},
    {
        "pages": None,
        "password": None,
        "encoding": None,
        "eol": None,
        "page_breaks": None,
        "ocr_language": None,
    },
    {"window": (0, 0, 300, 300), "pitch": 6, "no_headers": 1, "no_diagonal": None},
]


@pytest.mark.parametrize(
    "home, name", [(home, name) for home, names in HOMES.items() for name in names.split()]
)
def test_a_name_stays_where_it_was(home, name):
    assert getattr(import_module(home), name) is getattr(pdflayout, name)
    assert name in (*pdflayout.__all__, "__version__")


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_signature_only_gains_optional_parameters(name):
    function = pdflayout
    for part in name.split("."):
        function = getattr(function, part)
    parameters = inspect.signature(function).parameters.values()
    positional = [(p.name, p.default) for p in parameters if p.kind == p.POSITIONAL_OR_KEYWORD]
    defaults = {p.name: p.default for p in parameters if p.kind != p.VAR_KEYWORD}
    first, named = SIGNATURES[name]
    assert positional[: len(first)] == list(first.items())
    assert named.items() <= defaults.items()
    assert {name for name, default in defaults.items() if default is NEEDED} <= first.keys()


@pytest.mark.parametrize("mode, keywords", TEXT_KEYWORDS)
def test_the_keywords_for_text_are_taken(mode, keywords):
    with pdflayout.open(PAPER) as document:
        text = document.pages[0].text(mode, **keywords)
    assert "Abstract" in text
    assert pdflayout.extract_text(PAPER, mode, **keywords) == text + "\f"


@pytest.mark.parametrize("keywords", CONVERT_KEYWORDS)
def test_the_keywords_for_files_are_taken(keywords, tmp_path):
    output = io.BytesIO()
    assert pdflayout.convert(PAPER, output, **keywords).status == "converted"
    [result] = pdflayout.convert_many([PAPER], tmp_path, **keywords)
    assert result.output.read_bytes() == output.getvalue() != b""


def test_extract_text_keeps_the_order_of_pages_and_convert_sorts_them():
    assert pdflayout.extract_text(numbered(3), pages=[3, 1, 3]) == "Page 3\n\fPage 1\n\fPage 3\n\f"
    assert pdflayout.extract_text(numbered(3), pages=[]) == ""
    pdflayout.convert(numbered(3), output := io.BytesIO(), pages=[3, 1, 3])
    assert output.getvalue() == b"Page 1\n\fPage 3\n\f"


def test_a_document_and_a_page_keep_their_members():
    with pdflayout.open(PAPER) as document:
        page = document.pages[0]
        assert document.metadata["Title"]
        assert (page.number, page.width, page.height, page.status) == (1, 612, 792, "ok")
        assert page.recognised is False
        kinds = [(type(own), type(own[0])) for own in (page.chars, page.words, page.tables)]
    assert kinds == [(list, pdflayout.Char), (list, pdflayout.Word), (list, pdflayout.Table)]


@pytest.mark.parametrize("record", [pdflayout.Char, pdflayout.Word])
def test_chars_and_words_are_tuples_of_seven(record):
    assert issubclass(record, tuple)
    assert record._fields == ("text", "x0", "x1", "top", "bottom", "fontname", "size")


def test_the_later_records_keep_their_fields():
    box = ("x0", "x1", "top", "bottom")
    assert pdflayout.Block._fields == ("role", "text", "level", *box)
    assert pdflayout.Match._fields == ("text", *box)
    assert pdflayout.Cell._fields == ("text", "row", "column", "row_span", "column_span", "page", *box)


def test_the_later_members_keep_their_types():
    with pdflayout.open(PAPER) as document:
        page, [table] = document.pages[0], document.tables
        assert document.fields == {}
        assert page.blocks[0][:3] == ("heading", "How Much Work Can a Tide Mill Do?", 1)
        assert [type(match) for match in page.search("Abstract")] == [pdflayout.Match]
        assert type(page.table()) is pdflayout.Table
        assert page.text("markdown").startswith("# How Much")
    assert table.cells[0][:6] == ("Mill", 0, 0, 1, 1, 1)
    assert (table.header_rows, table.pages, table.doubts, table.decimal_mark) == (1, [1], [], ".")
    assert table.caption.startswith("Table 1")
    assert table.to_pandas()["Flour (kg)"][0] == 1240
    assert type(pdflayout.is_compiled()) is bool


def test_a_table_that_was_found_equals_one_built_from_five_arguments():
    with pdflayout.open(PAPER) as document:
        [table] = document.pages[0].tables
    assert table == pdflayout.Table(table.rows, table.x0, table.x1, table.top, table.bottom)


def test_the_errors_keep_their_bases():
    errors = [getattr(pdflayout, name) for name in HOMES["pdflayout.errors"].split()]
    assert all(issubclass(error, pdflayout.Error) for error in errors)
    assert issubclass(pdflayout.PasswordError, pdflayout.InputError)
    assert issubclass(pdflayout.LimitError, pdflayout.InputError)
    assert issubclass(pdflayout.OptionError, ValueError)


@pytest.fixture(params=[False, True], ids=["as stored", "stored again"])
def pickled(request):
    def load(release):
        values = pickle.loads((STORED / release / "values.pickle").read_bytes())
        return pickle.loads(pickle.dumps(values)) if request.param else values

    return load


@pytest.mark.parametrize(
    "release, later_fields", [("88064ee", {}), ("e148e47", {"unknown_characters": {1: 5}})]
)
def test_pickles_of_a_release_open_whole(pickled, release, later_fields):
    values = pickled(release)
    assert values["char"] == pdflayout.Char("a", 1, 2, 3, 4, "Times-Roman", 10)
    assert values["word"] == pdflayout.Word("tide", 1, 2, 3, 4, "Times-Bold", 11)
    assert values["converted"] == pdflayout.Result(
        input=Path("a.pdf"),
        output=Path("a.txt"),
        status="converted",
        pages=3,
        unreadable={2: "scanned"},
        recognised=(3,),
        warnings=("page 3: recognised by OCR",),
        seconds=0.5,
        **later_fields,
    )
    error = values["failed"].error
    assert (type(error), str(error)) == (pdflayout.PasswordError, "the password is wrong")
    assert values["classes"][:4] == [
        pdflayout.Document,
        pdflayout.Page,
        pdflayout.open,
        pdflayout.extract_text,
    ]


def test_a_table_pickled_by_88064ee_gets_the_later_fields(pickled):
    stored = pickled("88064ee")["table"]
    table = pdflayout.Table([["Mill", "Flour"], ["Old Quay", "470"]], 1.0, 2.0, 3.0, 4.0)
    assert (stored, repr(stored)) == (table, repr(table))


def test_the_records_pickled_by_e148e47_open_whole(pickled):
    values = pickled("e148e47")
    assert values["cell"] == pdflayout.Cell("Mill", 0, 0, 1, 1, 2, 1, 2, 3, 4)
    assert values["block"] == pdflayout.Block("heading", "Tides", 1, 1, 2, 3, 4)
    assert values["match"] == pdflayout.Match("tide", 1, 2, 3, 4)
    table = values["table"]
    assert table == pdflayout.Table([["Mill", "Flour"], ["Old Quay", "1.470"]], 1.0, 2.0, 3.0, 4.0)
    assert (table.cells[0], len(table.cells), table.header_rows) == (values["cell"], 4, 1)
    assert (table.caption, table.pages, table.doubts) == ("Table 1", [2], ["page 2: a doubt"])
    assert table.to_pandas().to_dict("list") == {"Mill": ["Old Quay"], "Flour": [1470]}
    names = "convert convert_many is_compiled tune_process".split()
    assert values["classes"][4:] == [getattr(pdflayout, name) for name in names]


def test_a_folder_with_the_ledger_of_e148e47_resumes(tmp_path):
    shutil.copytree(STORED / "e148e47" / "resume", tmp_path, dirs_exist_ok=True)
    save(tmp_path / "in" / "replaced.pdf", numbered(1))
    save(tmp_path / "out" / "edited.txt", b"My notes")
    for source in (tmp_path / "in").iterdir():
        os.utime(source, (1_700_000_000,) * 2)  # The ledger has this time, which git does not keep.

    def resumed(**options):
        results = pdflayout.convert_many(tmp_path / "in", tmp_path / "out", resume=True, jobs=1, **options)
        return {
            result.input.stem: (result.status, result.output.read_text(), result.unreadable)
            for result in results
        }

    assert resumed(mode="flow", margins=(10, 10)) == {
        "done": ("skipped", "Done\n\f", {}),
        "edited": ("skipped", "My notes", {}),
        "partly_scanned": ("skipped", "Text\n\f\f", {2: "scanned"}),
        "replaced": ("converted", "Page 1\n\f", {}),
    }
    assert resumed(mode="flow")["done"][0] == "converted"


def test_a_folder_that_holds_only_outputs_resumes_by_their_times(tmp_path):
    sources = [save(tmp_path / f"{name}.pdf", numbered(1)) for name in ("done", "stale")]
    for source, age in zip(sources, (+10, -10), strict=True):
        output = save(tmp_path / "out" / f"{source.stem}.txt", b"from before")
        os.utime(output, (source.stat().st_mtime + age,) * 2)
    results = pdflayout.convert_many(sources, tmp_path / "out", resume=True)
    assert {result.input.stem: (result.status, result.output.read_text()) for result in results} == {
        "done": ("skipped", "from before"),
        "stale": ("converted", "Page 1\n\f"),
    }
