"""The names and values of a form's fields."""

from collections.abc import Iterator

from pdflayout.base.limits import MAX_ANCESTORS
from pdflayout.pdf.objects import Dictionary, Ref, as_dict, as_int, as_list, as_name, one_or_many
from pdflayout.pdf.text_strings import as_text
from pdflayout.records import FieldValue
from pdflayout.text.cleaning import clean

MULTILINE, PASSWORD, RADIO, PUSH_BUTTON, MULTIPLE_CHOICE = (1 << bit for bit in (12, 13, 15, 16, 21))
_INHERITED = ("FT", "Ff", "V", "Opt")


def field_values(catalog: Dictionary) -> dict[str, FieldValue]:
    """By full name, in the form's order. Push buttons and signatures hold no value."""
    values: dict[str, FieldValue] = {}
    for name, field in _fields(as_dict(catalog.get("AcroForm")).get("Fields"), (), {}, set()):
        kind, flags = as_name(field.get("FT")), as_int(field.get("Ff"))
        if kind in ("Tx", "Ch") or (kind == "Btn" and not flags & PUSH_BUTTON):
            values[name] = values.get(name) or _value(field, kind, flags)
    return values


def chosen_labels(field: Dictionary) -> list[str]:
    """What a list or a drop-down shows for its selection."""
    pairs = [pair for pair in map(as_list, as_list(field.get("Opt"))) if len(pair) == 2]
    labels = {as_text(export): as_text(label) for export, label in pairs}
    return [labels.get(text, text) for text in map(as_text, one_or_many(field.get("V")))]


def _fields(
    kids: object, names: tuple[str, ...], inherited: Dictionary, seen: set[int]
) -> Iterator[tuple[str, Dictionary]]:
    for kid in as_list(kids) if len(names) < MAX_ANCESTORS else ():
        if type(kid) is Ref:
            if kid.number in seen:
                continue
            seen.add(kid.number)
        field, own = inherited | as_dict(kid), (*names, clean(as_text(as_dict(kid).get("T"))))
        if any("T" in as_dict(child) for child in as_list(field.get("Kids"))):
            yield from _fields(
                field["Kids"], own, {key: field[key] for key in _INHERITED if key in field}, seen
            )
        elif any(own):
            yield ".".join(filter(None, own)), field


def _value(field: Dictionary, kind: str, flags: int) -> FieldValue:
    if kind == "Tx":
        return None if flags & PASSWORD else "\n".join(map(clean, as_text(field.get("V")).splitlines()))
    if kind == "Ch":
        labels = [clean(label) for label in chosen_labels(field) if label]
        return labels if flags & MULTIPLE_CHOICE or len(labels) > 1 else next(iter(labels), None)
    widgets = list(map(as_dict, as_list(field.get("Kids")))) or [field]
    shown = next((state for widget in widgets if (state := as_name(widget.get("AS"))) not in ("", "Off")), "")
    state = as_name(field.get("V")) or as_text(field.get("V")) or shown
    is_on = state not in ("", "Off")
    states = {name for widget in widgets for name in as_dict(as_dict(widget.get("AP")).get("N"))} - {"Off"}
    if not flags & RADIO and (len(widgets) == 1 or len(states) < 2):
        return is_on
    # Where the buttons' names cannot be PDF names, the states count through them.
    names = {str(number): as_text(label) for number, label in enumerate(as_list(field.get("Opt")))}
    return clean(names.get(state) or state) if is_on else None
