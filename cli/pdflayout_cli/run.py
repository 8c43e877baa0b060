"""Carries out a request, and says how it went."""

import os
import stat
import sys
from collections import Counter
from contextlib import ExitStack, closing, nullcontext
from enum import IntEnum
from typing import TYPE_CHECKING, Any, BinaryIO

import pdflayout
from pdflayout_cli.messages import LONG_PAGES, Messages
from pdflayout_cli.parser import UsageError
from pdflayout_cli.request import Request, with_flags

if TYPE_CHECKING:
    from pdflayout import Result


class Exit(IntEnum):
    DONE = 0
    BAD_INPUT = 1
    BAD_OUTPUT = 2
    NO_TEXT = 4
    BAD_USAGE = 99


def run(request: Request, messages: Messages) -> Exit:
    for warning in request.warnings:
        messages.say(warning)
    name = [] if request.output_dir else ["standard input" if request.inputs == ["-"] else request.inputs[0]]
    try:
        if request.output_dir:
            return _convert_batch(request, request.output_dir, messages)
        result = _convert_one(request, messages)
    except pdflayout.OptionError as error:
        in_flags = request.in_flags(str(error))
        if in_flags != str(error):
            raise UsageError(in_flags) from None
        messages.say(*name, error)
        return Exit.BAD_USAGE
    except pdflayout.OutputError as error:
        if isinstance(error.__cause__, BrokenPipeError) and not request.output_dir:
            return Exit.DONE  # the reader has all that it wants
        messages.say(*name, with_flags(error))
        return Exit.BAD_OUTPUT
    except pdflayout.Error as error:
        is_folder = name and os.path.isdir(request.inputs[0]) and messages.program == "pdflayout"
        cause = "it is a folder: to convert the PDFs in it, use -d DIR" if is_folder else with_flags(error)
        messages.say(*name, cause)
        return Exit.BAD_INPUT
    for warning in result.warnings:
        messages.say(*name, with_flags(warning))
    return Exit.NO_TEXT if _lacks_text(result, request) else Exit.DONE


def _convert_one(request: Request, messages: Messages) -> "Result":
    if request.options.get("mode") == "xlsx" and request.output in ("-", "/dev/stdout") and os.isatty(1):
        raise UsageError("--xlsx is not for a terminal: name a file, such as tables.xlsx")
    source = _standard_input() if request.inputs == ["-"] else request.inputs[0]
    output = _standard_output() if request.output == "-" else request.output
    # A bar would land in the text on a terminal, or in a pager at the end of a pipe.
    is_watched = request.output == "-" and (os.isatty(1) or stat.S_ISFIFO(os.fstat(1).st_mode))
    with nullcontext() if is_watched else messages.progress("page", LONG_PAGES) as progress:
        return pdflayout.convert(source, output, progress=progress, reword=with_flags, **request.options)


def _convert_batch(request: Request, folder: str, messages: Messages) -> Exit:
    counts: Counter[str] = Counter()
    lacks_text = False
    with ExitStack() as stack:
        options: dict[str, Any] = {"progress": stack.enter_context(messages.progress("file"))}
        if request.scheduler is not None:
            from pdflayout_cli.cluster import dask_executor

            options["executor"], options["jobs"] = stack.enter_context(dask_executor(request.scheduler))
            if not options["jobs"]():
                messages.say("the cluster has no workers yet: waiting for one")
        results = pdflayout.convert_many(
            request.inputs, folder, reword=with_flags, **options | request.options
        )
        for result in stack.enter_context(closing(results)):
            for message in (result.error,) if result.error else result.warnings:
                messages.say(result.input, with_flags(message))
            counts[_heading(result)] += 1
            counts["in part"] += result.status == "converted" and bool(result.unreadable)
            lacks_text |= _lacks_text(result, request)
    messages.say(_summary(counts))
    return Exit.BAD_INPUT if counts["failed"] else Exit.NO_TEXT if lacks_text else Exit.DONE


def _heading(result: "Result") -> str:
    if result.status != "no_text":
        return result.status
    return (
        "need OCR"
        if set(result.unreadable.values()) & {"scanned", "outlined", "unmapped"}
        else "without text"
    )


def _summary(counts: Counter[str]) -> str:
    in_part = f" ({counts['in part']} with unreadable pages)" if counts["in part"] else ""
    headings = ["need OCR", "failed", *(rare for rare in ("without text", "skipped") if counts[rare])]
    return f"{counts['converted']} converted{in_part}" + "".join(f", {counts[h]} {h}" for h in headings)


def _lacks_text(result: "Result", request: Request) -> bool:
    if request.no_text_is_success:
        return False
    return result.status == "no_text" or (request.strict and bool(result.unreadable))


def _standard_input() -> BinaryIO:
    if sys.stdin is None or sys.stdin.isatty():
        raise pdflayout.InputError("nothing is piped in: give a file name, or send a PDF with < or |")
    return sys.stdin.buffer


def _standard_output() -> BinaryIO:
    """Unbuffered, so that nothing is left to fail again when Python exits."""
    if sys.stdout is None:
        raise pdflayout.OutputError("cannot write the output: standard output is closed")
    return open(1, "wb", buffering=0, closefd=False)
