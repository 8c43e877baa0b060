"""A real CommonMark parser with GitHub's extensions, and texts that try to pass for markup."""

from hypothesis import settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

PARSER = MarkdownIt("gfm-like")
PARSER.linkify.set({"fuzzy_link": False})  # GitHub makes no link of a bare "name.org"
PARSER.linkify.add("//", None)  # nor of "//name.org"
PLAIN = {"text", "code_inline"}
EMPHASIS = {f"{name}_{end}" for name in ("strong", "em", "s") for end in ("open", "close")}
PIECES = [
    *"\\`*_~|<>&#[]()!-+=:.$@ a1é",
    *(
        "http://a.example/x_y",
        "www.a.example",
        "a@b.example",
        "<b>",
        "<!--",
        "&amp;",
        "![a](b)",
        "[a]: b",
        "1. ",
        "```",
    ),
]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map(
    lambda own: " ".join("".join(own).split())
)
seeded = settings(max_examples=1500, derandomize=True, deadline=None)


def text_of(token, allowed=PLAIN):
    assert {child.type for child in token.children} <= allowed
    return "".join(child.content for child in token.children)
