"""What the words at either side of a break say, as features for the decisions whether a text goes on."""

from pdflayout.fitted import Features
from pdflayout.text.captions import caption_kind
from pdflayout.text.markers import is_bullet, item_marker, starts_note
from pdflayout.text.numbering import numbering_of
from pdflayout.text.sentences import (
    breaks_off,
    ends_in_hyphen,
    ends_in_initial,
    ends_sentence,
    leaves_bracket_open,
    starts_in_lower_case,
    starts_without_case,
)


def ending_features(line: str) -> Features:
    """Those of the line before the break."""
    last = line[-1]
    return {
        "above_ends_sentence": ends_sentence(line),
        "above_ends_in_colon": last in ":：",
        "above_ends_in_semicolon": last in ";；",
        "above_ends_in_digit": last.isdigit(),
        "above_ends_in_hyphen": ends_in_hyphen(line),
        "above_ends_in_initial": ends_in_initial(line),
        "above_ends_in_small_word": last.isalpha() and line.rpartition(" ")[2].islower(),
        "above_breaks_off": breaks_off(line),
        "above_leaves_bracket_open": leaves_bracket_open(line),
        "above_is_numbered": bool(numbering_of(line)),
        "above_starts_small": starts_in_lower_case(line),
    }


def opening_features(line: str) -> Features:
    """Those of the line after the break."""
    first = line[0]
    return {
        "starts_small": starts_in_lower_case(line),
        "starts_with_capital": first.isupper(),
        "starts_with_digit": first.isdigit(),
        "starts_with_bracket": first in "([",
        "starts_without_case": starts_without_case(line),
        "starts_with_bullet": is_bullet(first),
        "has_marker": bool(item_marker(line)),
        "is_numbered": bool(numbering_of(line)),
        "starts_note": starts_note(line),
        "starts_caption": caption_kind(line) is not None,
        "starts_with_label": ": " in line[:20],
        "ends_sentence": ends_sentence(line),
    }


def share_capitalised(line: str) -> float:
    """Of its longer words. Names and many titles have nothing else."""
    initials = [word[0].isupper() for word in line.split(" ") if len(word) > 3]
    return sum(initials) / max(len(initials), 1)
