"""Write a PDF's text so that a Markdown parser gives back that text, and never a link, an image or HTML."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from urllib.parse import quote

from pdflayout.render.encoding import Encoder
from pdflayout.structure.passages import BOLD, ITALIC, PLACE, STRUCK, Span
from pdflayout.text.patterns import pattern

# Brackets make no link unless "(" or a definition follows, and no line is allowed to start a definition.
# Only an underscore that ends a word can close emphasis, and an asterisk between spaces does nothing.
# No tag starts with a digit or "=", so "p<0.05" stays as it is, unless an "@" could make it an address.
# Each alternative starts with a literal character, so that the search skips all others quickly.
_SPECIAL = pattern(
    r"\\|`|~|_(?<![ _]_)_*+(?![^\W_])|\*(?<! \*)|\*(?! )|<(?! |[\d=][^\s@]*+(?!@))"
    r"|&(?=#?\w+;)|\((?<=\].)|\[(?<=\].)|\^(?<=\[.)"
)
# A sign starts no block if a letter or a digit follows it directly, as in "-5%", "--help" and "#3".
_BLOCK_START = pattern(
    r"[0-9]{1,9}(?=[.)](?: |\Z))|(?![-+#]{1,2}[^\W_])(?=[#>=+:|-]|\[.*(?:\]:|\x02)|\[[ xX]\])"
)
# GitHub makes links of these whatever is escaped, but not inside a code span.
_ADDRESS = pattern(
    r"((?<![\w.+:-])[\w.+:-]*?(?:\w://|www\.|mailto:|[\w.+-]@[\w-]+\.\w)[^\s`\x02]*?"
    r"(?=[.,;:)\]>\"”’]*(?:[\s`\x02]|\Z)))",
    re.IGNORECASE,
)
_EMPHASISED = pattern(r"(?:[^\W_]|\x02)(?:.*(?:[^\W_]|\x02))?[.:!?]?")
# A span with any signs beside it that would change its meaning, or else a dollar sign outside code.
_PLACE_OR_DOLLAR = pattern(r"`[^`\x02]*`|\\.|(\$)|([!^\]]?)(\x02)([(\[:]?)")
_PUNCTUATION = " ,;.()[]\"'“”‘’"  # may stand outside the delimiters of emphasis
_WORD, _MARKED = pattern("[^ ]+"), pattern(rb"[^\0]")


def line_of(text: str, emphasis: bytes = b"") -> str:
    """The Markdown of a line, with its emphasis, escaped so that it cannot start a list or another block."""
    line = "".join(_runs(text, emphasis)) if emphasis.strip(b"\0") else inline(text)
    start = _BLOCK_START.match(line)
    return f"{start[0]}\\{line[start.end() :]}" if start else line


def inline(text: str, line: str = "") -> str:
    """Escape a text, and put addresses in code spans.

    "$" is escaped if the text, or the `line` that it is a part of, has two, which could enclose a formula.
    """
    if _may_have_address(text):
        parts = _ADDRESS.split(text)
        return "".join(f"`{part}`" if at % 2 else _plain(part, line or text) for at, part in enumerate(parts))
    return _plain(text, line or text)


def _plain(text: str, line: str) -> str:
    escaped = _SPECIAL.sub(_escaped, text)
    return escaped.replace("$", r"\$") if "$" in text and line.count("$") > 1 else escaped


def with_spans(markdown: str, spans: Sequence[Span], encoder: Encoder) -> str:
    """Escaped Markdown with each PLACE replaced by the markup of its span."""
    if not spans:
        return markdown
    pending = iter(spans)
    has_formulas = any(span.kind == "formula" or "$" in span.text for span in spans)

    def written(found: re.Match[str]) -> str:
        dollar, before, place, after = found.groups()
        if not place:
            return "\\$" if dollar and has_formulas else found[0]
        span, following = next(pending), markdown[found.end(3) : found.end(3) + 1]
        if span.kind == "formula":
            after += " " * (following == PLACE or following.isdigit())
        elif span.kind != "code":  # As in ![a](b), [^1](b) and, at the start of a line, [^1]: b.
            before = "\\" * bool(before) + before
            is_line_start = markdown[found.start() - 1 : found.start()] in ("", "\n")
            after = "\\" * (bool(after) and span.kind == "note" and (after != ":" or is_line_start)) + after
        return before + markup(span, encoder) + after

    return _PLACE_OR_DOLLAR.sub(written, markdown)


def markup(span: Span, encoder: Encoder) -> str:
    if span.kind == "formula":
        return encoder.escape(span.target, lambda c: " " + re.sub(r"(?a)\W", "?", encoder.approximate(c)))
    if span.kind == "note":
        return f"[^{span.target}]"
    text = encoder.approximate(span.text)
    if span.kind == "code":
        return inline(text) if "`" in text else f"`{text}`"
    address = quote(span.target, safe="/:?#@!&+,;=%", errors="replace")
    text, address = re.sub(r"[\\`*_~<&$^\[\]]", _escaped, text), re.sub(r"&(?=#?\w+;)", _escaped, address)
    return f"[{text}]({address})"


def fenced(lines: Sequence[str]) -> str:
    text = "".join(line + "\n" for line in lines)
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}\n{text}{fence}\n"


def _runs(text: str, emphasis: bytes) -> Iterator[str]:
    """The Markdown of each run of words with one emphasis.

    Delimiters go around whole words and, where possible, next to letters, where every parser accepts them.
    """
    for (first, mark), (stop, _) in pairwise([*_run_starts(text, emphasis), (len(text), 0)]):
        run_text = text[first:stop]
        core = _EMPHASISED.search(run_text) if mark else None
        if core is None:
            yield inline(run_text, text)
            continue
        start, end = core.span()
        is_balanced = run_text.count("(", start) == run_text.count(")", 0, end)
        if not is_balanced or (run_text[:start] + run_text[end:]).strip(_PUNCTUATION):
            start, end = 0, len(run_text.rstrip(" "))
        opening = "~~" * bool(mark & STRUCK) + "**" * bool(mark & BOLD) + "*" * bool(mark & ITALIC)
        parts = run_text[:start], run_text[start:end], run_text[end:]
        before, inside, after = [part and inline(part, text) for part in parts]
        yield f"{before}{opening}{inside}{opening[::-1]}{after}"


def _run_starts(text: str, emphasis: bytes) -> Iterator[tuple[int, int]]:
    """Where each run of words with one emphasis starts, and that emphasis.

    A word is struck if any of it is, so that nothing struck passes for current text.
    """
    at, before = 0, None
    while word := _WORD.search(text, at):
        start, at = word.span()
        marks = emphasis[start:at] or b"\0"
        if (mark := min(marks) | max(marks) & STRUCK) != before:
            yield start, mark
        before = mark
        if not mark:  # go on at the word that has the next emphasis
            marked = _MARKED.search(emphasis, at)
            at = max(at, text.rfind(" ", at, marked.start())) if marked else len(text)


def _may_have_address(text: str) -> bool:
    small = text.casefold()
    return "://" in small or "@" in small or "www." in small or "mailto:" in small


def _escaped(special: re.Match[str]) -> str:
    return "".join("\\" + sign for sign in special[0])
