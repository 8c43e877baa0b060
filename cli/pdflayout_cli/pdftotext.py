"""pdftotext's flags, and the defaults that the command takes when it is called by that name."""

import re
import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from pdflayout import __version__
from pdflayout_cli.parser import UsageError
from pdflayout_cli.request import Request, page_range

Flags = dict[str, Any]  # those that were given, each with its last value

# The release whose behaviour is followed. Callers read it from -v to learn which flags they may use.
POPPLER_VERSION = "26.09.0"
POINTS_PER_INCH = 72
ENCODINGS = (
    *("ASCII7", "Big5", "Big5ascii", "EUC-CN", "EUC-JP", "GBK", "ISO-2022-JP", "ISO-2022-KR"),
    *("ISO-8859-6", "ISO-8859-7", "ISO-8859-8", "ISO-8859-9", "KOI8-R", "Latin1", "Latin2", "Shift-JIS"),
    *("Symbol", "TIS-620", "UTF-16", "UTF-8", "Windows-1255", "ZapfDingbats"),
)


class Flag(NamedTuple):
    value: str  # what follows it: N a whole number, X any number, nothing, or else text
    help: str


FLAGS = {
    "-f": Flag("N", "first page"),
    "-l": Flag("N", "last page"),
    "-r": Flag("X", "pixels to the inch for -x, -y, -W, -H, -fixed and word boxes (default: 72)"),
    "-x": Flag("N", "left edge of the crop, in pixels"),
    "-y": Flag("N", "top edge of the crop"),
    "-W": Flag("N", "width of the crop"),
    "-H": Flag("N", "height of the crop"),
    "-layout": Flag("", "text as it stands on the page"),
    "-fixed": Flag("X", "the same, with character columns X pixels wide"),
    "-raw": Flag("", "text in the order in which it is drawn"),
    "-nodiag": Flag("", "drop slanted text"),
    "-htmlmeta": Flag("", "wrap the text in HTML, with the document's metadata"),
    "-bbox": Flag("", "XHTML with the box of each word"),
    "-bbox-layout": Flag("", "XHTML with the boxes of blocks, lines and words"),
    "-tsv": Flag("", "the same boxes as tab-separated values"),
    "-cropbox": Flag("", "take the page to be its crop box, not its media box"),
    "-colspacing": Flag("X", "the least gap between text columns, in ems"),
    "-remove-hyphens": Flag("all|soft|none", "join words that are split at the end of a line"),
    "-enc": Flag("NAME", "the output's encoding (default: UTF-8)"),
    "-listenc": Flag("", "list the encodings"),
    "-eol": Flag("unix|dos|mac", "line ends"),
    "-nopgbrk": Flag("", "no form feed after each page"),
    "-opw": Flag("PASSWORD", "the owner password"),
    "-upw": Flag("PASSWORD", "the user password"),
    "-urls": Flag("", "write each link's address after its text, in brackets"),
    "-q": Flag("", "print no messages"),
    "-v": Flag("", "print the version"),
    **dict.fromkeys(("-h", "-help", "--help", "-?"), Flag("", "print this help")),
}
_KEYWORDS = {
    "-f": "first",
    "-l": "last",
    "-nodiag": "no_diagonal",
    "-htmlmeta": "htmlmeta",
    "-urls": "urls",
    "-cropbox": "cropbox",
    "-colspacing": "column_gap",
    "-remove-hyphens": "remove_hyphens",
    "-enc": "encoding",
    "-eol": "eol",
    "-q": "quiet",
}
_BOX_MODES = ("bbox-layout", "bbox", "tsv")
_MODES = (*_BOX_MODES, "raw", "layout")  # of several that are given, the earliest here wins
_IGNORED = {  # what pdftotext pays no heed to in each mode
    "flow": ("cropbox",),
    "layout": ("cropbox", "remove_hyphens"),
    "raw": ("cropbox", "remove_hyphens", "pitch", "column_gap"),
    **dict.fromkeys(_BOX_MODES, ("remove_hyphens", "pitch", "window", "page_breaks", "eol")),
}
_NUMBERS = {"N": (r"[-+]?[0-9]{1,18}", int), "X": (r"[-+]?([0-9]{1,18}\.?[0-9]*|\.[0-9]+)", float)}


def read_value(flag: str, rest: Iterator[str]) -> object:
    """The value of a flag, taken from the arguments that follow it."""
    kind = FLAGS[flag].value
    if not kind:
        return True
    text = next(rest, None)
    if text is None:
        raise UsageError(f"{flag} needs a value")
    if kind not in _NUMBERS:
        return text
    pattern, parse = _NUMBERS[kind]
    if not re.fullmatch(pattern, text):
        raise UsageError(f"{flag} takes a {'whole ' if kind == 'N' else ''}number, not {text!r}")
    return parse(text)


def answer_questions(flags: Flags, help_text: Callable[[], str], version: str = "") -> None:
    """Print what -h, -v or -listenc asks for, on the stream that pdftotext uses, and exit."""
    if flags.keys() & {"-h", "-help", "--help", "-?"}:
        sys.stderr.write(help_text())
    elif "-v" in flags:
        sys.stderr.write(version or f"pdflayout version {__version__}\n")
    elif "-listenc" in flags:
        print("Available encodings are:", *ENCODINGS, sep="\n")
    else:
        return
    raise SystemExit(0)


def translate(flags: Flags) -> dict[str, Any]:
    """The flags as the options that mean the same."""
    resolution = flags.get("-r", POINTS_PER_INCH)
    if resolution <= 0:
        raise UsageError(f"-r takes a resolution above 0, not {resolution:g}")
    pixel = POINTS_PER_INCH / resolution
    options = {keyword: flags[flag] for flag, keyword in _KEYWORDS.items() if flag in flags}
    if flags.get("-fixed"):
        options |= {"mode": "layout", "pitch": flags["-fixed"] * pixel}
    if modes := [mode for mode in _MODES if f"-{mode}" in flags]:
        options["mode"] = modes[0]
    if options.get("mode") in _BOX_MODES:
        options["resolution"] = resolution
    if crop := _crop(flags):
        x, y, width, height = (pixels * pixel for pixels in crop)
        options["window"] = (x, y, x + width, y + height)
    if "-nopgbrk" in flags:
        options["page_breaks"] = False
    if passwords := [flags[flag] for flag in ("-opw", "-upw") if flag in flags]:
        options["password"] = passwords
    return options


def warnings(flags: Flags) -> list[str]:
    crop = _crop(flags)
    return ["the crop is empty: give both -W and -H"] if crop and 0 in crop[2:] else []


def read_arguments(arguments: list[str]) -> Request:
    """The command line of a program that believes it is calling pdftotext."""
    flags: Flags = {}
    files: list[str] = []
    rest = iter(arguments)
    for argument in rest:
        if argument == "--":
            files.extend(rest)
        elif argument in FLAGS:
            flags[argument] = read_value(argument, rest)
        else:
            files.append(argument)
    answer_questions(flags, _help, _version())
    _check(flags, files)
    options: dict[str, Any] = {"mode": "flow", "write_empty": True} | translate(flags)
    if options["mode"] == "flow":
        options = {"keep_lines": True, "remove_hyphens": "all"} | options
    elif options["mode"] == "layout":
        options["poppler_spacing"] = True
    notes = [] if options["mode"] in _BOX_MODES else warnings(flags)
    if options.get("eol", "unix") not in ("unix", "dos", "mac"):
        notes.append(f"-eol takes unix, dos or mac; {options.pop('eol')!r} is ignored")
    for name in _IGNORED[options["mode"]]:
        options.pop(name, None)
    options["pages"] = page_range(options.pop("first", 1), options.pop("last", 0))
    return Request(
        inputs=files[:1],
        output=files[1] if files[1:] else _output_name(files[0], flags),
        quiet=options.pop("quiet", False),
        options=options,
        no_text_is_success=True,
        warnings=notes,
    )


def _check(flags: Flags, files: list[str]) -> None:
    if not 1 <= len(files) <= 2:
        raise UsageError("usage: pdftotext [options] FILE.pdf [OUT]")
    if files == ["-"]:
        raise UsageError("standard input needs an output file, or - for standard output")
    # These are refused even in the modes that would ignore them.
    if flags.get("-remove-hyphens", "all") not in ("all", "soft", "none"):
        raise UsageError("-remove-hyphens takes all, soft or none")
    if not 0 < flags.get("-colspacing", 1) <= 10:
        raise UsageError("-colspacing takes ems above 0 and up to 10")


def _crop(flags: Flags) -> list[int] | None:
    crop = [flags.get(flag, 0) for flag in ("-x", "-y", "-W", "-H")]
    return crop if any(crop) and min(crop[2:]) >= 0 else None


def _output_name(source: str, flags: Flags) -> str:
    stem = source[:-4] if source.endswith((".pdf", ".PDF")) else source
    return stem + (".html" if flags.keys() & {"-htmlmeta", "-bbox", "-bbox-layout"} else ".txt")


def _version() -> str:
    return f"pdftotext version {POPPLER_VERSION}\nThis is pdflayout {__version__}, standing in for it.\n"


def _help() -> str:
    lines = (f"  {f'{name} {flag.value}':30}: {flag.help}\n" for name, flag in FLAGS.items())
    return f"{_version()}Usage: pdftotext [options] FILE.pdf [OUT]\n{''.join(lines)}"
