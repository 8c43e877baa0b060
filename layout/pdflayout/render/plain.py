"""Join the pages of an output that is plain text."""

from collections.abc import Iterable, Iterator

from pdflayout.render.outputs import Target


def join_pages(pages: Iterable[str], target: Target) -> Iterator[str]:
    if target.options.page_breaks:
        pages = (page + "\f" for page in pages)
    if target.options.htmlmeta:
        from pdflayout.render.xhtml import text_document

        return text_document(pages, target)
    return map(target.encoder.approximate_aligned, pages)
