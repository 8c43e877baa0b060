"""Adobe's predefined CMaps and character collections, from pdfminer's tables."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from pdflayout.decode.fonts.names import is_private_use

_COLLECTIONS = {
    "Adobe-GB1": r"GB|UniGB",
    "Adobe-CNS1": r"B5|CNS|ET|HK|UniCNS",
    "Adobe-Korea1": r"KSC|UniKS",
    "Adobe-Japan1": r"\d|Add|EUC|Ext|[HV]\Z|Hankaku|Hiragana|Katakana|NWP|RKSJ|Roman|UniJIS",
}
_UNICODE_CMAPS = {
    "Adobe-GB1": ["UniGB-UTF32-H"],
    "Adobe-CNS1": ["UniCNS-UTF32-H"],
    "Adobe-Korea1": ["UniKS-UTF32-H"],
    "Adobe-Japan1": ["UniJIS-UTF32-H", "UniJIS2004-UTF32-H", "UniJISX02132004-UTF32-H", "UniJIS-UCS2-HW-H"],
}
_CODECS = {"UCS2": "utf-16-be", "UTF16": "utf-16-be", "UTF8": "utf-8", "UTF32": "utf-32-be"}


class Predefined:
    """A CMap known by name. An unknown name is taken for Identity, as most such fonts turn out to be."""

    def __init__(self, name: str) -> None:
        self._tree = {} if "Identity" in name else _code_tree(name)  # nested by byte, down to a CID
        self._codec = next((codec for key, codec in _CODECS.items() if f"-{key}-" in name), None)
        matching = (collection for collection, pattern in _COLLECTIONS.items() if re.match(pattern, name))
        self.collection = next(matching, "") if self._tree else ""
        self.code_length = 0 if self._tree or self._codec else 1 if name.startswith("OneByte") else 2
        if "-UCS2-" in name:
            self.code_length = 2

    def length(self, head: bytes) -> int:
        """The length of the code that starts `head`. An unmapped code is as long as its neighbours."""
        if self._codec == "utf-16-be":
            return 4 if 0xD8 <= head[0] <= 0xDB else 2
        if self._codec == "utf-32-be":
            return 4
        if self._codec == "utf-8":
            return 1 + (head[0] >= 0xC0) + (head[0] >= 0xE0) + (head[0] >= 0xF0)
        if head[0] not in self._tree:
            return 1 if head[0] <= 0x80 and type(self._tree.get(0x41)) is int else 2
        node, length = self._tree[head[0]], 1
        while type(node) is dict:
            usual = next(iter(node.values()), 0)
            node = node.get(head[length], usual) if length < len(head) else usual
            length += 1
        return length

    def cid(self, code: int) -> int:
        if not self._tree:
            return code
        node: Any = self._tree
        for byte in self._bytes(code):
            node = node.get(byte) if type(node) is dict else None
        return node if type(node) is int else 0

    def text(self, code: int) -> str | None:
        """The text of a code, where codes are Unicode or the code is ASCII."""
        if self._codec:
            return self._bytes(code).decode(self._codec, "replace")
        return chr(code) if self._tree and 32 <= code < 127 and chr(code) not in "\\~" else None

    def _bytes(self, code: int) -> bytes:
        shortest = {"utf-16-be": 2, "utf-32-be": 4}.get(self._codec or "", 1)
        return code.to_bytes(max((code.bit_length() + 7) // 8, shortest))


load = lru_cache(maxsize=32)(Predefined)


def _code_tree(name: str) -> dict[int, Any]:
    from pdfminer.cmapdb import CMapDB

    if not re.fullmatch(r"(?!to-unicode)[\w-]{1,64}", name, re.ASCII):
        return {}
    try:
        return dict(getattr(CMapDB.get_cmap(name), "code2cid", {}))
    except CMapDB.CMapNotFound:
        return {}


def collection_text(collection: str, cid: int) -> str | None:
    if collection not in _COLLECTIONS:
        return None
    from pdfminer.cmapdb import CMapDB

    # Horizontal forms come first: a vertical comma is still a comma.
    tables = (CMapDB.get_unicode_map(collection, vertical).cid2unichr for vertical in (False, True))
    text: str | None = next((table[cid] for table in tables if cid in table), None)
    # The tables lack later forms, take a yen or a won for the backslash that has its code, and give Hong
    # Kong's characters the private-use codes that they had before Unicode took them in.
    is_doubtful = text is None or text == "\\" or is_private_use(text)
    return _from_unicode_cmaps(collection).get(cid, text) if is_doubtful else text


@cache
def _from_unicode_cmaps(collection: str) -> dict[int, str]:
    """The characters that select each CID of a collection. Of several, the lowest that is no stand-in."""
    pairs = [pair for name in _UNICODE_CMAPS[collection] for pair in _leaves(_code_tree(name), 0)]
    pairs.sort(key=lambda pair: (_is_stand_in(pair[0]), pair[0]), reverse=True)
    return {cid: chr(code) for code, cid in pairs}


def _is_stand_in(code: int) -> bool:
    """Whether a code point is a radical, a backslash or for private use."""
    return 0x2E80 <= code < 0x2FE0 or code == ord("\\") or 0xE000 <= code < 0xF900


def _leaves(tree: dict[int, Any], code: int) -> Iterator[tuple[int, int]]:
    for byte, node in tree.items():
        yield from _leaves(node, code << 8 | byte) if type(node) is dict else [(code << 8 | byte, node)]
