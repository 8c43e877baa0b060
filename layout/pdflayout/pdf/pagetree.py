"""The list of a file's pages, from its page tree or, failing that, from whatever is left of them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pdflayout.base import limits
from pdflayout.base.limits import MAX_ANCESTORS
from pdflayout.pdf import filters
from pdflayout.pdf.objects import Dictionary, Ref, Stream, as_dict, as_int, as_list, as_name, resolve
from pdflayout.pdf.store import Store
from pdflayout.text.patterns import pattern

_INHERITED = ("Resources", "MediaBox", "CropBox", "Rotate")
_SELECTS_FONT = pattern(rb"/[!-~]{1,64}+\s{1,8}+[\d.]{1,16}+\s{1,8}+Tf\b")


class PageEntry(NamedTuple):
    """A page's dictionary, or a reference to it, and what it inherits. A lost page has an empty one."""

    node: Any
    inherited: Dictionary
    damaged: bool = False

    def attributes(self) -> Dictionary:
        entries = as_dict(self.node)
        return entries | self.inherited | _inheritable(entries)


def _inheritable(node: Dictionary) -> Dictionary:
    return {key: node[key] for key in _INHERITED if key in node and resolve(node[key]) is not None}


def find_catalog(store: Store, search: bool) -> Dictionary:
    catalog = as_dict(store.trailer.get("Root"))
    if search and not as_dict(catalog.get("Pages")):
        for _, value in store.everything():
            if type(value) is dict and value.get("Type") == "Catalog" and "Pages" in value:
                catalog = value
    return catalog


def walk(catalog: Dictionary) -> list[PageEntry]:
    """The pages in order. A node is told from a page by its /Kids, since /Type may be missing."""
    pages: list[PageEntry] = []
    visited: set[int] = set()
    waiting: list[tuple[Any, Dictionary]] = [(catalog.get("Pages"), {})]
    while waiting:
        item, inherited = waiting.pop()
        node = as_dict(item)
        if "Kids" in node and as_name(node.get("Type")) != "Page":
            numbers = {part.number for part in (item, node["Kids"]) if type(part) is Ref}
            if numbers & visited:
                continue
            visited |= numbers
            inherited = inherited | _inheritable(node)
            waiting += [(kid, inherited) for kid in reversed(as_list(node["Kids"])) if kid is not None]
        elif _is_page(node):
            pages.append(PageEntry(item, inherited))
        elif as_name(node.get("Type")) != "Pages":
            pages.append(PageEntry({}, inherited, damaged=True))
        limits.PAGES.check(len(pages) + len(waiting))
    return pages


def _is_page(node: Dictionary) -> bool:
    kind = as_name(node.get("Type"))
    return kind == "Page" or "Contents" in node or (not kind and ("MediaBox" in node or "Parent" in node))


def salvage(store: Store, catalog: Dictionary) -> list[PageEntry]:
    """The pages of a file that has lost some or all of its tree, as one cut short has."""
    listed = walk(catalog)
    if listed and not any(page.damaged for page in listed):
        return listed
    known = {page.node.number for page in listed if type(page.node) is Ref}
    strays = []
    stated = as_int(as_dict(catalog.get("Pages")).get("Count"))
    for ref, value in store.everything():
        if type(value) is dict and value.get("Type") == "Page" and ref.number not in known:
            strays.append(PageEntry(ref, _inherited_through_parents(value)))
        elif type(value) is dict and "Linearized" in value:
            stated = stated or as_int(value.get("N"))
    if not known and not strays:
        strays = list(_bare_contents(store))
    if not known and not strays:
        return []
    # Strays take the places of lost pages, in order.
    spare = iter(strays)
    pages = [next(spare, page) if page.damaged else page for page in listed]
    if not known or stated > len(pages):
        pages += spare
    if not stated:  # nothing says how many pages there were, so the last stands for any that are lost
        pages[-1] = pages[-1]._replace(damaged=True)
    if stated <= limits.PAGES.most // 10:
        pages += [PageEntry({}, {}, damaged=True)] * (stated - len(pages))
    return pages


def _inherited_through_parents(page: Dictionary) -> Dictionary:
    inherited: Dictionary = {}
    for _ in range(MAX_ANCESTORS):
        page = as_dict(page.get("Parent"))
        inherited = _inheritable(page) | inherited
    return inherited


def _bare_contents(store: Store) -> Iterator[PageEntry]:
    """A page for each stream that shows text. Many producers write the page objects last."""
    for ref, value in store.everything():
        is_plain = type(value) is Stream and value.entries.keys() <= {"Length", "Filter", "DecodeParms"}
        if is_plain and _SELECTS_FONT.search(filters.read(value).content):
            yield PageEntry({"Contents": ref}, {}, damaged=True)
