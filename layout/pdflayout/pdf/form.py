"""The names and values of a form's fields."""

from collections.abc import Iterable, Iterator
from itertools import chain

from pdflayout.base.limits import MAX_ANCESTORS
from pdflayout.pdf.objects import Dictionary, Ref, as_dict, as_int, as_list, as_name, one_or_many
from pdflayout.pdf.text_strings import as_text
from pdflayout.records import FieldValue
from pdflayout.text.cleaning import clean

MULTILINE, PASSWORD, RADIO, PUSH_BUTTON, MULTIPLE_CHOICE = (1 << bit for bit in (12, 13, 15, 16, 21))
_INHERITED = ("FT", "Ff", "V", "Opt")
_OFF = ("", "Off")

_Lineage = list[Dictionary]  # a widget's ancestors from the top down, and then the widget


def field_values(catalog: Dictionary, annotations: Iterable[object]) -> dict[str, FieldValue]:
    """By full name, in the form's order, and then those that only the pages' `annotations` hold.

    Tools that merge or split files often keep the widgets and drop the form's list of them.
    """
    seen: set[int] = set()
    listed = _descend(as_dict(catalog.get("AcroForm")).get("Fields"), [], seen)
    widgets = (item for item in annotations if as_name(as_dict(item).get("Subtype")) == "Widget")
    fields: dict[str, list[Dictionary]] = {}
    for lineage in chain(listed, (lineage_of(widget) for widget in widgets if _is_new(widget, seen))):
        name = ".".join(filter(None, (clean(as_text(node.get("T"))) for node in lineage)))
        if name and _holds_value(widget := _with_inherited(lineage)):
            fields.setdefault(name, []).append(widget)
    return {name: _value(widgets) for name, widgets in fields.items()}


def chosen_labels(field: Dictionary) -> list[str]:
    """What a list or a drop-down shows for its selection."""
    pairs = [pair for pair in map(as_list, as_list(field.get("Opt"))) if len(pair) == 2]
    labels = {as_text(export): as_text(label) for export, label in pairs}
    return [labels.get(text, text) for text in map(as_text, one_or_many(field.get("V")))]


def _is_new(item: object, seen: set[int]) -> bool:
    if type(item) is not Ref:
        return True
    is_new = item.number not in seen
    seen.add(item.number)
    return is_new


def _descend(kids: object, ancestors: _Lineage, seen: set[int]) -> Iterator[_Lineage]:
    for kid in as_list(kids) if len(ancestors) < MAX_ANCESTORS else ():
        if _is_new(kid, seen):
            lineage = [*ancestors, as_dict(kid)]
            children = as_list(lineage[-1].get("Kids"))
            yield from _descend(children, lineage, seen) if children else [lineage]


def lineage_of(widget: object) -> _Lineage:
    lineage = [as_dict(widget)]
    while len(lineage) < MAX_ANCESTORS and (parent := as_dict(lineage[0].get("Parent"))):
        if any(parent is node for node in lineage):
            break
        lineage.insert(0, parent)
    return lineage


def _with_inherited(lineage: _Lineage) -> Dictionary:
    """The widget with its ancestors' entries. Their value comes before that of a widget with no name."""
    *ancestors, widget = lineage
    inherited = {key: node[key] for node in ancestors for key in _INHERITED if key in node}
    has_value = as_text(inherited.get("V")) or as_list(inherited.get("V")) or _state(inherited, "V")
    return inherited | widget | ({"V": inherited["V"]} if has_value and "T" not in widget else {})


def _holds_value(widget: Dictionary) -> bool:
    """Push buttons and signatures hold none."""
    kind = as_name(widget.get("FT"))
    return kind in ("Tx", "Ch") or (kind == "Btn" and not as_int(widget.get("Ff")) & PUSH_BUTTON)


def _value(widgets: list[Dictionary]) -> FieldValue:
    kind, flags = as_name(widgets[0].get("FT")), as_int(widgets[0].get("Ff"))
    if kind == "Tx":
        text = next(filter(None, (as_text(widget.get("V")) for widget in widgets)), "")
        is_secret = any(as_int(widget.get("Ff")) & PASSWORD for widget in widgets)
        return None if is_secret else "\n".join(map(clean, text.splitlines()))
    if kind == "Ch":
        choices = ([clean(label) for label in chosen_labels(widget) if label] for widget in widgets)
        labels = next(filter(None, choices), [])
        return labels if flags & MULTIPLE_CHOICE or len(labels) > 1 else next(iter(labels), None)
    state = next(filter(None, (_state(widget, key) for key in ("V", "AS") for widget in widgets)), "")
    states = [as_dict(as_dict(widget.get("AP")).get("N")).keys() - _OFF for widget in widgets]
    if not flags & RADIO and (len(widgets) == 1 or len(set().union(*states)) < 2):
        return bool(state)
    return clean(_option(widgets, states, state) or state) or None


def _state(widget: Dictionary, key: str) -> str:
    """The name of a button's state, or nothing if it is off."""
    state = as_name(widget.get(key)) or as_text(widget.get(key))
    return "" if state in _OFF else state


def _option(widgets: list[Dictionary], states: list[set[str]], state: str) -> str:
    """The entry of /Opt for the button that is on. There is one for each button, in the order of the kids."""
    options = list(map(as_text, as_list(widgets[0].get("Opt"))))
    places = [place for place, names in enumerate(states) if state in names]
    if places and len(options) == len(widgets):
        shown = [place for place in places if _state(widgets[place], "AS")]
        return options[(shown or places)[0]]
    # Where the places are lost, states that are numbers usually count through the options from 0.
    return {str(place): option for place, option in enumerate(options)}.get(state, "")
