"""Write one page so that a fault of ours on it never costs the document."""

import warnings
from collections.abc import Iterable
from typing import Any

from pdflayout.base.faults import must_raise
from pdflayout.options import Options
from pdflayout.render.encoding import Encoder
from pdflayout.render.outputs import Target, output_of
from pdflayout.structure.analysis import Analysis


def write_page(page: Analysis, options: Options) -> tuple[Any, str | None]:
    """The page's share of the output, and what to tell the user if that is only its text in draw order."""
    writer = output_of(options).writer
    try:
        body = writer.write_page(page, options)
        if options.urls:
            from pdflayout.render.urls import with_urls

            body = with_urls(body, page, options)
        return body, None
    except Exception as error:
        if must_raise(error):
            raise
        fault = f"could not be laid out, which is a fault of pdflayout ({type(error).__name__}: {error})"
        return writer.write_page(page.as_drawn(), options), f"{fault}; any text is in draw order"


def write_or_warn(page: Analysis, options: Options, name: str) -> Any:
    """The same for a caller that gets no Result. `name` is the file's."""
    body, fault = write_page(page, options)
    if fault:
        warnings.warn(f"{name}: page {page.number}: {fault}", RuntimeWarning, stacklevel=3)
    return body


def as_text(bodies: Iterable[Any], options: Options) -> str:
    """What was written of some pages, as one text."""
    return "".join(output_of(options).writer.join_pages(bodies, silent_target(options)))


def silent_target(options: Options) -> Target:
    """That of a caller who gets strings, and no warnings."""
    return Target(options, {}, Encoder("UTF-8"), lambda warning: None)
