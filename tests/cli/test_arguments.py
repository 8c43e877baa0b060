import shlex

import pytest

from pdflayout_cli import pdftotext
from pdflayout_cli.arguments import read_arguments
from pdflayout_cli.parser import UsageError


@pytest.fixture(autouse=True)
def no_password(monkeypatch):
    monkeypatch.delenv("PDFLAYOUT_PASSWORD", raising=False)


def options_of(command_line, read=read_arguments):
    options = read(shlex.split(command_line)).options
    return {name: value for name, value in options.items() if value is not None}


@pytest.mark.parametrize(
    ("command_line", "options"),
    [
        ("", {}),
        ("--flow --keep-lines", {"mode": "flow", "keep_lines": True}),
        ("--json --chars", {"mode": "json", "chars": True}),
        ("-f 2 -l 3", {"pages": "2-3"}),
        ("-f2", {"pages": "2-"}),
        ("-f -4 -l 0", {"pages": "1-"}),
        ("--pages=1-3,7", {"pages": "1-3,7"}),
        ("--crop -5,0,300,400.5 --margins 50,60", {"crop": (-5, 0, 300, 400.5), "margins": (50, 60)}),
        ("--password -layout", {"password": "-layout"}),
        ("--password a=b", {"password": "a=b"}),
        ("--password ''", {"password": ""}),
        ("--no-page-breaks -nopgbrk", {"page_breaks": False}),
        ("-j 3 --timeout 1.5", {"jobs": 3, "timeout": 1.5}),
        ("--ocr --ocr-language deu", {"ocr": True, "ocr_language": "deu"}),
        ("-raw -layout", {"mode": "raw"}),
        ("-upw user -opw -owner", {"password": ["-owner", "user"]}),
        ("-enc UTF-16 -enc Latin1 -eol dos", {"encoding": "Latin1", "eol": "dos"}),
        ("-r 144 -x 20 -y 40 -W 100 -H 200", {"window": (10, 20, 60, 120)}),
        ("-x 20 -W -1 -H -1", {}),
        ("-r 144 -fixed 9", {"mode": "layout", "pitch": 4.5}),
        ("-colspacing .5 -nodiag", {"column_gap": 0.5, "no_diagonal": True}),
        ("-tsv -bbox -r 96", {"mode": "bbox", "resolution": 96}),
    ],
)
def test_options(command_line, options):
    assert options_of(f"{command_line} a.pdf") == options


@pytest.mark.parametrize(
    ("command_line", "inputs", "output"),
    [
        ("a.pdf", ["a.pdf"], "-"),
        ("-layout a.pdf -enc UTF-8 out.txt -q", ["a.pdf"], "out.txt"),
        ("- --raw -", ["-"], "-"),
        ("-q -- -raw --flow", ["-raw"], "--flow"),
        ("a.pdf -- --", ["a.pdf"], "--"),
        ("a.pdf -d out b.pdf folder", ["a.pdf", "b.pdf", "folder"], "-"),
    ],
)
def test_file_names_stand_anywhere(command_line, inputs, output):
    request = read_arguments(shlex.split(command_line))
    assert (request.inputs, request.output) == (inputs, output)


@pytest.mark.parametrize(
    ("command_line", "message"),
    [
        ("", "name a PDF"),
        ("a.pdf b.pdf c.pdf", "use -d DIR"),
        ("a.pdf ''", "is empty"),
        ("--raw --flow a.pdf", "not allowed with"),
        ("--flow -layout a.pdf", "chosen twice"),
        ("--lay a.pdf", "unknown option --lay"),
        ("-layuot a.pdf", "unknown option -layuot"),
        ("-dpi a.pdf", "unknown option -dpi"),
        ("a.pdf --width", "--width needs a value"),
        ("--password -- a.pdf", "--password needs a value"),
        ("a.pdf -enc", "needs a value"),
        ("-f x a.pdf", "invalid int"),
        ("-f 3 -l 2 a.pdf", "comes after the last"),
        ("-f 2 --pages 3 a.pdf", "either --pages or"),
        ("--crop 1,2,3 a.pdf", "takes 4 numbers"),
        ("-x 1.5 a.pdf", "whole number"),
        ("-r 0 a.pdf", "above 0"),
        ("--resume a.pdf", "add -d DIR"),
        ("--scheduler cluster a.pdf", "add -d DIR"),
        ("a.pdf --report -", "a file of its own"),
        ("-d - a.pdf", "not standard input or output"),
        ("-d out -", "not standard input"),
        ("a.pdf out.txt --report ./out.txt", "a file of its own"),
    ],
)
def test_bad_usage(command_line, message):
    with pytest.raises(UsageError, match=message):
        read_arguments(shlex.split(command_line))


def test_an_option_overrides_the_password_of_the_environment(monkeypatch):
    monkeypatch.setenv("PDFLAYOUT_PASSWORD", "tiller")
    assert options_of("a.pdf") == {"password": "tiller"}
    assert options_of("--password oar a.pdf") == {"password": "oar"}


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {"mode": "flow", "keep_lines": True, "remove_hyphens": "all"}),
        ("-remove-hyphens none -cropbox", {"mode": "flow", "keep_lines": True, "remove_hyphens": "none"}),
        ("-layout -remove-hyphens all -eol vms", {"mode": "layout", "poppler_spacing": True}),
        ("-raw -fixed 4 -colspacing 2", {"mode": "raw"}),
        ("-bbox -raw -nopgbrk -eol dos -W 9 -H 9", {"mode": "bbox", "resolution": 72}),
    ],
)
def test_the_stand_in_ignores_what_does_not_apply(flags, options):
    assert options_of(f"{flags} a.pdf", pdftotext.read_arguments) == {
        "pages": "1-",
        "write_empty": True,
        **options,
    }
