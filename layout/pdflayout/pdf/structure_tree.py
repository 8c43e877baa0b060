"""The structure tree of a tagged file, read upwards from a page's content.

    page /StructParents 3  ->  /ParentTree[3][MCID]  ->  Span  ->  P  ->  TD  ->  TR  ->  Table  ->  root

So a page costs only its elements and their ancestors, however long the document is.
"""

from typing import Any

from pdflayout.base.cache import Cache
from pdflayout.base.limits import MAX_ANCESTORS
from pdflayout.base.tags import UNTAGGED, Tag
from pdflayout.pdf.objects import Dictionary, Ref, as_dict, as_int, as_list, as_name, item_of, resolve
from pdflayout.pdf.text_strings import as_text
from pdflayout.text.cleaning import clean
from pdflayout.text.patterns import pattern

_CACHED_ELEMENTS = 4096

_OWN_ROLES = "H H1 H2 H3 H4 H5 H6 Title P LI Lbl TD TH Caption Note TOC Code Formula Figure Artifact"
_ROLES = {name: name for name in _OWN_ROLES.split()} | {"TOCI": "TOC", "FENote": "Note"}
# These are parts of a paragraph, a heading or an item, and start no element.
_INLINE = frozenset(("Span", "Link", "Reference", "Quote", "Code", "Em", "Strong", "Sub", "Lbl", "LBody"))
_OTHER_TYPES = pattern(
    "Document|DocumentFragment|Part|Art|Sect|Div|Aside|BlockQuote|Index|NonStruct|Private|BibEntry|Annot|Form"
    "|L|Table|TR|THead|TBody|TFoot|Ruby|RB|RT|RP|Warichu|WT|WP"
)
_DEEP_HEADING = pattern(r"H(?:[7-9]|[1-9]\d)")
_CONTAINERS = {"Table": "table", "TR": "row", "TD": "cell", "TH": "cell"}


class StructureTree:
    """A broken part of the tree leaves its content untagged."""

    def __init__(self, catalog: Dictionary) -> None:
        self._root = as_dict(catalog.get("StructTreeRoot"))
        self._role_map = as_dict(self._root.get("RoleMap"))
        self._parents: dict[int, Any] = {}  # the entries of the parent tree that have been read
        self._unread = [as_dict(self._root.get("ParentTree"))]  # and its other nodes
        self._seen: set[int] = set()
        self._tags: Cache[Tag] = Cache(_CACHED_ELEMENTS)

    def parent_entry(self, key: int) -> Any:
        """The array of elements for a /StructParents key, or the one element for a /StructParent key."""
        waiting, self._unread = self._unread, []
        while waiting and key not in self._parents:
            node = waiting.pop()
            low, high = [*map(as_int, as_list(node.get("Limits"))), key, key][:2]
            if not low <= key <= high:
                self._unread.append(node)
                continue
            entries = as_list(self._once(node.get("Nums")))
            self._parents.update(zip(map(as_int, entries[::2]), entries[1::2], strict=False))
            waiting += (as_dict(self._once(kid)) for kid in as_list(self._once(node.get("Kids"))))
        self._unread += waiting
        return self._parents.get(key)

    def _once(self, entry: Any) -> Any:
        """The entry, unless it refers to an object that has been read, as in a tree with a loop."""
        if type(entry) is Ref:
            if entry.number in self._seen:
                return None
            self._seen.add(entry.number)
        return entry

    def tag(self, element: Any) -> Tag:
        """The tag of an element's content. One that is too deep, or its own ancestor, has none."""
        chain: list[tuple[int, Dictionary]] = []
        tag = None
        while type(element) is Ref and (tag := self._tags.get(element.number)) is None:
            entries = as_dict(element)
            if "S" not in entries:  # the root
                break
            if len(chain) == MAX_ANCESTORS:
                return UNTAGGED
            chain.append((element.number, entries))
            element = entries.get("P")
        tag = tag or UNTAGGED
        if tag.depth + len(chain) > MAX_ANCESTORS:
            return UNTAGGED
        for number, entries in reversed(chain):
            tag = self._tags.put(number, self._child_tag(tag, number, entries))
        return tag

    def _child_tag(self, parent: Tag, number: int, element: Dictionary) -> Tag:
        kind = self._standard_type(element)
        role = _ROLES.get(kind, "")
        changes: dict[str, Any] = {"depth": parent.depth + 1}
        if role and not (role == "P" and parent.role):
            changes["role"] = role
        if kind not in _INLINE or not parent.role:
            changes["element"] = number
        if kind == "Table":
            changes |= {"row": 0, "cell": 0}
        if kind in _CONTAINERS:
            changes[_CONTAINERS[kind]] = number
        if kind == "Figure":
            changes["alt"] = clean(as_text(element.get("Alt"))).strip() or parent.alt
        return parent._replace(**changes)

    def _standard_type(self, element: Dictionary) -> str:
        """A known type is never mapped: Word maps Title to P, for readers of PDF 1.7, which has no Title."""
        name, space = as_name(element.get("S")), element.get("NS")
        for _ in range(MAX_ANCESTORS):
            if name in _ROLES or name in _INLINE or _OTHER_TYPES.fullmatch(name):
                return name
            if _DEEP_HEADING.fullmatch(name):
                return "H6"
            target = as_dict(as_dict(space).get("RoleMapNS")).get(name) or self._role_map.get(name)
            if resolve(target) is None:
                break
            name, space = as_name(item_of(target)), item_of(target, 1)
        return "NonStruct"
