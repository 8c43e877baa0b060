"""Reads pdflayout's command line: its own options, pdftotext's flags and file names, in any order."""

import os
from typing import Any

from pdflayout_cli import pdftotext
from pdflayout_cli.parser import Parser, UsageError, build_parser
from pdflayout_cli.request import Request, page_range


def read_arguments(arguments: list[str]) -> Request:
    parser = build_parser()
    ours, flags, files = _sort(arguments, parser)
    given, unknown = parser.parse_known_args(ours)
    if unknown:
        raise UsageError(f"unknown option {unknown[0]}")
    pdftotext.answer_questions(flags, parser.format_help)
    options = _merge(vars(given), pdftotext.translate(flags))
    if "first" in options or "last" in options:
        if "pages" in options:
            raise UsageError("give either --pages or -f and -l")
        options["pages"] = page_range(options.pop("first", 1), options.pop("last", 0))
    options.setdefault("password", os.environ.get("PDFLAYOUT_PASSWORD") or None)
    _check_files(files, options)
    if options.get("report") == "-":
        options["report"] = "/dev/stdout"
    is_batch = "output_dir" in options
    return Request(
        inputs=files if is_batch else files[:1],
        output="-" if is_batch or len(files) == 1 else files[1],
        output_dir=options.pop("output_dir", None),
        scheduler=options.pop("scheduler", None),
        strict=options.pop("strict", False),
        quiet=options.pop("quiet", False),
        options=options,
        warnings=pdftotext.warnings(flags),
    )


def _sort(arguments: list[str], parser: Parser) -> tuple[list[str], pdftotext.Flags, list[str]]:
    """Our options, pdftotext's flags and the file names. argparse cannot mix them and still honour `--`."""
    ours: list[str] = []
    flags: pdftotext.Flags = {}
    files: list[str] = []
    rest = iter(arguments)
    for argument in rest:
        if argument == "--":
            files.extend(rest)
        elif argument == "-" or not argument.startswith("-"):
            files.append(argument)
        elif parser.takes_value(argument):
            ours.append(f"{argument}={next(rest, '--')}")  # joined, since the value may start with a dash
        elif argument in pdftotext.FLAGS and argument not in ("-h", "--help"):
            flags[argument] = pdftotext.read_value(argument, rest)
        elif argument[1] != "-" and argument[2:] and not argument[2:].isdigit():
            raise UsageError(f"unknown option {argument}")  # a slip for -layout does not mean -l ayuot
        else:
            ours.append(argument)
    for option in ours:
        if option.endswith("=--"):
            raise UsageError(f"{option.removesuffix('=--')} needs a value")
    return ours, flags, files


def _merge(ours: dict[str, Any], translated: dict[str, Any]) -> dict[str, Any]:
    for name in sorted(ours.keys() & translated.keys()):
        if ours[name] != translated[name]:
            what = "the output" if name == "mode" else "--" + name.replace("_", "-")
            raise UsageError(f"{what} is chosen twice, differently, once with a flag of pdftotext's")
    return ours | translated


def _check_files(files: list[str], options: dict[str, Any]) -> None:
    if not files:
        raise UsageError("name a PDF to convert, or - for standard input")
    if "" in (*files, options.get("output_dir"), options.get("report")):
        raise UsageError("a file name is empty")
    if "output_dir" in options:
        if "-" in (*files, options["output_dir"]):
            raise UsageError("-d takes files and folders, not standard input or output")
        return
    if len(files) > 2:
        raise UsageError("too many file names: to convert several files, use -d DIR")
    for name in ("resume", "scheduler"):
        if name in options:
            raise UsageError(f"--{name} applies only to a batch: add -d DIR")
    report = options.get("report")
    if report and any(os.path.realpath(report) == os.path.realpath(file) for file in [*files, "-"][:2]):
        raise UsageError("--report needs a file of its own")
