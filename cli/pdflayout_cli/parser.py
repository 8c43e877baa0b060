"""The options of the command, from which --help and the man page are made."""

import argparse
from collections.abc import Callable
from typing import NoReturn

from pdflayout import __version__

USAGE = """%(prog)s [options] FILE.pdf [OUT]
       %(prog)s [options] -d DIR INPUT..."""
DESCRIPTION = """Turn a PDF into text and keep its layout: columns stay columns, and tables stay
aligned. The text goes to standard output unless OUT is given; - is standard
input or output. With -d, any number of files and folders are converted."""
EPILOG = """pdftotext's flags (-layout, -raw, -upw, -enc, -bbox and the rest) work too. The
man page lists them, with examples and exit codes."""


class UsageError(Exception):
    """The command line makes no sense."""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message)

    def takes_value(self, flag: str) -> bool:
        action = self._option_string_actions.get(flag)
        return action is not None and action.nargs != 0


def build_parser() -> Parser:
    """An option that is not given leaves no attribute, so that the library's default applies."""
    parser = Parser(
        prog="pdflayout",
        usage=USAGE,
        description=DESCRIPTION,
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
        add_help=False,
    )
    for add_group in (_output, _select, _markdown, _tables, _text, _input, _batch, _other):
        add_group(parser)
    return parser


def _output(parser: Parser) -> None:
    group = parser.add_argument_group("output")
    modes = group.add_mutually_exclusive_group()
    for mode, summary in {
        "layout": "text as it stands on the page (the default)",
        "raw": "text in the order in which it is drawn",
        "flow": "text in reading order, a paragraph a line",
        "markdown": "Markdown, with headings, lists and tables",
        "csv": "the tables, as CSV",
        "xlsx": "the tables, as a workbook with a sheet for each",
        "json": "JSON Lines: each page's text, words and tables",
        "explain": "an SVG that shows why text landed where it did",
    }.items():
        modes.add_argument(f"--{mode}", dest="mode", action="store_const", const=mode, help=summary)
    group.add_argument(
        "--chunks",
        metavar="N",
        type=int,
        help="JSON Lines: pieces of the Markdown of at most N characters, with their headings and pages",
    )
    group.add_argument("--chars", action="store_true", help="with --json, also every character")
    group.add_argument(
        "--blocks", action="store_true", help="with --json, also headings, paragraphs and so on"
    )


def _markdown(parser: Parser) -> None:
    add = parser.add_argument_group("markdown and chunks").add_argument
    add("--math", choices=("latex", "text"), help="how formulas are written (default: latex)")
    add("--links", action="store_true", help="make links of the file's own links to web and mail addresses")
    add("--keep-headers", action="store_true", help="keep running heads, footers and page numbers")
    add("--page-markers", action="store_true", help="with --markdown, a comment where each page starts")


def _tables(parser: Parser) -> None:
    add = parser.add_argument_group("tables").add_argument
    add("--table", metavar="N", type=int, help="with --csv or --xlsx, only the Nth table")
    add("--table-with", metavar="TEXT", help="with --csv or --xlsx, only the tables that hold TEXT")
    add(
        "--join-tables",
        choices=("auto", "all", "none"),
        help="join tables over pages as judged (the default), whenever their columns agree, or never",
    )
    add(
        "--columns",
        metavar="auto|X1,X2,...",
        type=lambda text: text if text == "auto" else _numbers(None)(text),
        help="what is selected on each page is one table, divided at these x",
    )


def _select(parser: Parser) -> None:
    add = parser.add_argument_group("selection, in points from the top left of the page").add_argument
    add("-f", dest="first", metavar="N", type=int, help="first page")
    add("-l", dest="last", metavar="N", type=int, help="last page")
    add("--pages", metavar="LIST", help="pages and ranges, such as 1-3,7,10-")
    add("--crop", metavar="X0,TOP,X1,BOTTOM", type=_numbers(4), help="keep only the text in this box")
    add("--margins", metavar="TOP,BOTTOM", type=_numbers(2), help="drop the text in these margins")
    add("--no-headers", action="store_true", help="drop running heads, footers and page numbers")
    add("--no-diagonal", action="store_true", help="drop slanted text, such as watermarks")
    add(
        "--hidden-text",
        choices=("keep", "drop"),
        help="text that a viewer does not show (default: keep, after the body)",
    )


def _text(parser: Parser) -> None:
    add = parser.add_argument_group("text").add_argument
    add("--tags", choices=("use", "ignore"), help="the file's structure tags, as evidence (default: use)")
    add("--ligatures", choices=("expand", "keep"), help="default: keep in --raw, otherwise expand")
    add("--quotes", choices=("keep", "straight"), help="what to do with curly quotes (default: keep)")
    add(
        "--remove-hyphens",
        choices=("auto", "all", "soft", "none"),
        help="join words that are split at the end of a line (default: auto in --flow, none in --raw)",
    )
    add("--keep-lines", action="store_true", help="with --flow, keep every printed line")
    add(
        "--width",
        metavar="N",
        type=int,
        help="wrap paragraphs (--flow) or stack text columns to fit N characters",
    )
    add("--encoding", metavar="NAME", help="the output's encoding (default: UTF-8)")
    add("--eol", choices=("unix", "dos", "mac"), help="line ends (default: dos in --csv, otherwise unix)")
    add(
        "--no-page-breaks",
        dest="page_breaks",
        action="store_false",
        help="no form feeds; --flow joins over pages",
    )


def _input(parser: Parser) -> None:
    add = parser.add_argument_group("input").add_argument
    add("--password", help="the user or owner password; or set PDFLAYOUT_PASSWORD")
    add("--ocr", action="store_true", help="recognise pages without readable text, with Tesseract")
    add("--ocr-all", action="store_true", help="recognise every selected page")
    add("--ocr-language", metavar="LANG", help="such as deu or eng+fra (default: eng)")


def _batch(parser: Parser) -> None:
    add = parser.add_argument_group("batches").add_argument
    add("-d", "--output-dir", metavar="DIR", help="convert every INPUT into DIR, mirroring folders")
    add("-j", "--jobs", metavar="N", type=int, help="worker processes (default: the usable cores)")
    add("--resume", action="store_true", help="skip inputs that are converted already, with these options")
    add("--report", metavar="FILE", help="write a line of JSON about each input")
    add("--timeout", metavar="SECONDS", type=float, help="give up on a file after this long")
    add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster with a shared file system")


def _other(parser: Parser) -> None:
    add = parser.add_argument_group("other").add_argument
    add("--strict", action="store_true", help="exit with 4 if any page is unreadable or damaged")
    add("-q", "--quiet", action="store_true", help="print no messages; the exit code still tells")
    add("--version", action="version", version=f"%(prog)s {__version__}", help="print the version")
    add("-h", "--help", action="help", help="print this help")


def _numbers(count: int | None) -> Callable[[str], tuple[float, ...]]:
    def parse(text: str) -> tuple[float, ...]:
        try:
            numbers = tuple(map(float, text.split(",")))
        except ValueError:
            numbers = ()
        if len(numbers) != (count or len(numbers) or 1):
            wanted = f"{count or 'auto, or'} numbers with commas between them"
            raise argparse.ArgumentTypeError(f"takes {wanted}, not {text!r}")
        return numbers

    return parse
