"""What the names in a content stream stand for: fonts, forms, images, colour spaces and layers."""

from typing import Any

from pdflayout.base.cache import STREAM_ROOM, Cache
from pdflayout.decode.fonts import PdfFont, load_font, substitute_font
from pdflayout.decode.layers import Layers
from pdflayout.decode.marks import FileTags
from pdflayout.pdf import filters
from pdflayout.pdf.objects import Data, Dictionary, Ref, Stream, as_dict, as_name, is_lost, item_of

_CACHED_FONTS = 128
_FORM_OVERHEAD = 1024  # what a cached form takes besides its content, in bytes
_PLAIN_COLOURS = ("DeviceGray", "DeviceRGB", "DeviceCMYK", "CalGray", "CalRGB", "ICCBased")


class Shared:
    """What the pages of one file have in common."""

    def __init__(self, catalog: Dictionary, tags: FileTags, is_cut_short: bool) -> None:
        self.catalog = catalog
        self.tags = tags
        self.is_cut_short = is_cut_short
        self.layers = Layers(catalog)
        # Keys are object numbers, or the identities of dictionaries that the values keep alive.
        self._fonts: Cache[tuple[PdfFont, Any]] = Cache(_CACHED_FONTS)
        self._forms: Cache[tuple[Data, Stream]] = Cache(STREAM_ROOM)

    def font(self, entry: Any) -> PdfFont:
        key = -entry.number if type(entry) is Ref else id(entry)
        return (self._fonts.get(key) or self._fonts.put(key, (load_font(as_dict(entry)), entry)))[0]

    def form_content(self, form: Stream) -> Data:
        cached = self._forms.get(id(form))
        if cached is None:
            data = filters.read(form)
            cached = self._forms.put(id(form), (data, form), len(data.content) + _FORM_OVERHEAD)
        return cached[0]


class Resources:
    """The resources of a page or form. A name that a form lacks is looked up in what draws it."""

    def __init__(self, entries: Dictionary, shared: Shared, outer: "Resources | None" = None) -> None:
        self._entries = entries
        self._categories: dict[str, Dictionary] = {}
        self._outer = outer
        self.shared = shared
        # The operands of each Tf seen so far, with the font and size that they select.
        self.selections: dict[bytes, tuple[PdfFont, float]] = {}

    def find(self, category: str, name: str) -> Any:
        """The entry for a name, not yet resolved."""
        if category not in self._categories:
            self._categories[category] = as_dict(self._entries.get(category))
        entry = self._categories[category].get(name)
        return self._outer.find(category, name) if entry is None and self._outer else entry

    def has_lost(self, category: str) -> bool:
        return is_lost(self._entries.get(category))

    def font(self, name: str) -> PdfFont:
        entry = self.find("Font", name)
        return substitute_font() if entry is None else self.shared.font(entry)

    def is_plain_colour(self, colour_space: str) -> bool:
        """Whether a colour's components are amounts of light or process inks, so that white is known."""
        space = self.find("ColorSpace", colour_space) or colour_space
        family, profile = item_of(space), item_of(space, 1)
        return as_name(family) in _PLAIN_COLOURS and "Range" not in as_dict(profile)  # Lab has a range
