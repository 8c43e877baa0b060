"""Optional content: which layers a viewer hides when it opens the file."""

from typing import Any

from pdflayout.pdf.objects import Dictionary, Ref, as_dict, as_list, as_name, one_or_many, resolve

# Visibility expressions have a handful of terms. The bound stops one that contains itself.
_MAX_TERMS = 256


class Layers:
    """The default configuration of a file's optional content groups."""

    def __init__(self, catalog: Dictionary) -> None:
        properties = as_dict(catalog.get("OCProperties"))
        default = as_dict(properties.get("D"))
        self._hidden = _numbers(default.get("OFF"))
        if as_name(default.get("BaseState")) == "OFF":
            self._hidden |= _numbers(properties.get("OCGs")) - _numbers(default.get("ON"))
        # A group may say for itself whether it is for viewing, as a mark that shows only in print does.
        for group in as_list(properties.get("OCGs")):
            state = as_name(as_dict(as_dict(as_dict(group).get("Usage")).get("View")).get("ViewState"))
            if state == "OFF":
                self._hidden |= _numbers([group])
            elif state == "ON":
                self._hidden -= _numbers([group])

    def hides(self, entry: Any) -> bool:
        """Whether content that belongs to a group, or to a membership dictionary, is hidden."""
        if entry is None:
            return False
        membership = as_dict(entry)
        if as_name(membership.get("Type")) != "OCMD":
            return not self._is_on(entry)
        if as_list(membership.get("VE")):
            return not self._holds(membership["VE"], [_MAX_TERMS])
        states = [self._is_on(group) for group in one_or_many(membership.get("OCGs")) if resolve(group)]
        policies = {"AllOn": all(states), "AnyOff": not all(states), "AllOff": not any(states)}
        return bool(states) and not policies.get(as_name(membership.get("P")), any(states))

    def _is_on(self, group: Any) -> bool:
        return type(group) is not Ref or group.number not in self._hidden

    def _holds(self, expression: Any, terms_left: list[int]) -> bool:
        parts = as_list(expression)
        terms_left[0] -= len(parts)
        if not parts or terms_left[0] < 0:
            return self._is_on(expression)
        values = [self._holds(part, terms_left) for part in parts[1:]]
        return {"Not": not any(values), "And": all(values)}.get(as_name(parts[0]), any(values))


def _numbers(groups: Any) -> set[int]:
    return {group.number for group in as_list(groups) if type(group) is Ref}
