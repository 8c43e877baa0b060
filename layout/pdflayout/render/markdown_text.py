"""Write a PDF's text so that a Markdown parser gives back that text, and never a link, an image or HTML."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from pdflayout.structure.passages import BOLD, ITALIC, STRUCK

# Brackets make no link unless "(" or a definition follows, and no line is allowed to start a definition.
# Only an underscore that ends a word can close emphasis, and an asterisk between spaces does nothing.
_SPECIAL = re.compile(
    r"[\\`~]|(?<![ _])_++(?![^\W_])|\*(?<! \*)|\*(?! )|<(?! )|&(?=#?\w+;)|\((?<=\].)|\[(?<=\].)|\^(?<=\[.)"
)
_BLOCK_START = re.compile(r"\A(?:[0-9]{1,9}(?=[.)](?: |\Z))|(?=[#>=+:|-]|\[.*\]:|\[[ xX]\]))")
# GitHub makes links of these whatever is escaped, but not inside a code span.
_ADDRESS = re.compile(
    r"((?<![\w.+:-])[\w.+:-]*?(?:\w://|www\.|mailto:|[\w.+-]@[\w-]+\.\w)[^\s`]*?(?=[.,;:)\]>]*(?:[\s`]|\Z)))",
    re.IGNORECASE,
)
_EMPHASISED = re.compile(r"[^\W_](?:.*[^\W_])?[.:!?]?")
_DELIMITERS = ((STRUCK, "~~"), (BOLD, "**"), (ITALIC, "*"))


def line_of(text: str, emphasis: bytes = b"") -> str:
    """Text that starts a line."""
    line = "".join(_runs(text, emphasis)) if any(emphasis) else inline(text)
    return _BLOCK_START.sub(lambda start: start[0] + "\\", line)


def inline(text: str, in_table: bool = False) -> str:
    """Two dollar signs would enclose a formula on GitHub."""
    parts = _ADDRESS.split(text) if _may_have_address(text) else [text]
    parts[::2] = [_SPECIAL.sub(_escaped, part) for part in parts[::2]]
    if text.count("$") > 1:
        parts[::2] = [part.replace("$", r"\$") for part in parts[::2]]
    parts[1::2] = [f"`{part}`" for part in parts[1::2]]
    return "".join(parts).replace("|", r"\|") if in_table else "".join(parts)


def fenced(lines: Sequence[str]) -> str:
    text = "".join(line + "\n" for line in lines)
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}\n{text}{fence}\n"


def _runs(text: str, emphasis: bytes) -> Iterator[str]:
    """Emphasis covers whole words, from a letter to a letter, where every parser takes it."""
    words = [(word[0], _mark(emphasis[slice(*word.span(1))])) for word in re.finditer(r"([^ ]+) *", text)]
    for mark, run in groupby(words, key=lambda word: word[1]):
        own = "".join(word for word, _ in run)
        core = _EMPHASISED.search(own) if mark else None
        if core is None:
            yield inline(own)
            continue
        start, end = core.span()
        if (
            not _is_plain(own[:start])
            or not _is_plain(own[end:])
            or own.count("(", start) != own.count(")", 0, end)
        ):
            start, end = 0, len(own.rstrip(" "))
        opening = "".join(delimiter for flag, delimiter in _DELIMITERS if mark & flag)
        yield f"{inline(own[:start])}{opening}{inline(own[start:end])}{opening[::-1]}{inline(own[end:])}"


def _may_have_address(text: str) -> bool:
    small = text.casefold()
    return "://" in small or "@" in small or "www." in small or "mailto:" in small


def _mark(marks: bytes) -> int:
    """A word is struck if any of it is, so that nothing struck passes for current text."""
    return min(marks) | max(marks) & STRUCK if any(marks) else 0


def _is_plain(margin: str) -> bool:
    return not margin.strip(" ,;.()[]\"'“”‘’")


def _escaped(special: re.Match[str]) -> str:
    return "".join("\\" + sign for sign in special[0])
