"""Measure each candidate of a page for the decision on its role: its type, its words and its tags."""

from collections import defaultdict
from collections.abc import Sequence

from pdflayout.base.measures import HEADING_LINES, SMALLER
from pdflayout.fitted import Features
from pdflayout.geometry.model import WordBox
from pdflayout.structure.candidates import HEADING_TAGS, Candidate, title_key
from pdflayout.structure.furniture import Body
from pdflayout.structure.margins import Margins
from pdflayout.structure.spacing import is_larger
from pdflayout.structure.surroundings import Surroundings
from pdflayout.structure.typefaces import Type, contrast, family_of, type_of
from pdflayout.structure.typography import TypeUse, Typography, first_words
from pdflayout.text.captions import caption_kind, starts_source_note
from pdflayout.text.joining import has_address
from pdflayout.text.markers import NOTE_SIGNS, is_bullet, note_mark, starts_note
from pdflayout.text.numbering import is_usual_title, names_division
from pdflayout.text.numbers import RAISED, is_page_number
from pdflayout.text.patterns import pattern
from pdflayout.text.sentences import breaks_off, ends_sentence, share_capitalised, starts_in_lower_case

_SENTENCE_BREAK = pattern(r"[.?](?<=\w{3}.) [A-Z]|。.")
# "Ada R. Marsh", "Ada Marsh, Ben Reed", or a name with the mark of its author's address.
_NAME = pattern(
    rf"[A-Z][a-z]+ [A-Z]\. [A-Z]|^[A-Z]\w+ [A-Z]\w+, [A-Z]\w+ [A-Z]"
    rf"|[{RAISED}*],|,[{RAISED}*]|[a-z] ?[{RAISED}*]$"
)


def role_features(page: Body, typography: Typography) -> dict[int, Features]:
    """The features of each candidate, by its index. Plain text and plain notes are left out."""
    surroundings, margins = Surroundings(page, typography.body), Margins(page, typography.extent)
    return {
        at: {
            **_type_features(candidate, typography),
            **_word_features(candidate),
            **_opening_features(candidate),
            **_ending_features(candidate),
            **_stated_features(candidate, typography),
            **surroundings.features(candidate),
            **margins.features(candidate),
        }
        for at, candidate in enumerate(page.candidates)
        if not (_is_plain_text(candidate, typography.body) or is_plain_note(candidate, typography.body))
    }


def is_plain_note(candidate: Candidate, body: Type) -> bool:
    """Whether it is small print that starts with a raised mark and a word, as "¹See page 4." does."""
    text = candidate.text
    return text[0] in RAISED and starts_note(text) and is_larger(body.size, candidate.style.type.size)


def _is_plain_text(candidate: Candidate, body: Type) -> bool:
    """Whether it is a long paragraph in the body's type, or an entry of a table of contents."""
    lines = candidate.paragraph.lines
    if len(lines) >= HEADING_LINES and candidate.style.type == body:
        return not starts_note(candidate.text) and (len(lines) > HEADING_LINES or lines[-1].text[-1] == ".")
    return lines[-1].is_contents_entry


def _type_features(candidate: Candidate, typography: Typography) -> Features:
    face, body, words = candidate.style.type, typography.body, candidate.words
    use, body_use = typography.uses.get(face) or TypeUse(), typography.uses.get(body) or TypeUse()
    count, pages = max(use.paragraphs, 1), typography.page_count
    return {
        "size": face.size,
        "body_size": body.size,
        "size_to_body": face.size / body.size,
        "has_other_pages": pages > 1,
        "is_bold": face.bold,
        "is_italic": face.italic,
        "in_capitals": face.capitals,
        "is_fixed_pitch": candidate.paragraph.lines[0].is_fixed_pitch,
        "other_family": face.family != body.family,
        "one_font": _share_in_one_font(words),
        "stands_out": contrast(face, body),
        "first_word_stands_out": contrast(type_of(words[:1]) if words[1:] else face, body),
        "last_word_stands_out": contrast(type_of(words[-1:]) if words[1:] else face, body),
        "body_mean_lines": body_use.lines / max(body_use.paragraphs, 1),
        "type_share_of_letters": use.letters / typography.all_letters,
        "type_paragraphs_a_page": count / pages,
        "other_pages_with_text": (typography.texts[first_words(candidate)] - 1) / pages,
        "type_mean_letters": use.letters / count,
        "type_full_stops": use.full_stops / count,
        "type_followed_by_other": use.changes / count,
    }


def _word_features(candidate: Candidate) -> Features:
    text, runs_in, lines = candidate.text, candidate.style.runs_in, candidate.paragraph.lines
    first_line = lines[0].text[: len(text)]
    letters, digits = sum(map(str.isalpha, first_line)), sum(map(str.isdigit, first_line))
    is_short = len(lines) <= HEADING_LINES + 1 or runs_in
    return {
        "runs_in": runs_in,
        "lines": 1 if runs_in else len(lines),
        "length": sum([word.x1 - word.x0 for word in candidate.words]) / candidate.style.type.size,
        "letters": letters,
        "share_of_letters": letters / len(first_line),
        "share_of_digits": digits / len(first_line),
        "share_of_signs": 1 - (letters + digits + first_line.count(" ")) / len(first_line),
        "share_capitalised": share_capitalised(first_line),
        "has_fields": lines[0].has_fields,
        "colon_inside": ": " in text,
        "has_name": is_short and _NAME.search(first_line) is not None,
        "has_copyright": "©" in text,
        "has_address": is_short and has_address(text),
        "has_page_number": len(lines) == 1 and _has_page_number(candidate),
    }


def _opening_features(candidate: Candidate) -> Features:
    text, style, marker = candidate.text, candidate.style, candidate.paragraph.lines[0].marker
    title = text[candidate.numbering.length if candidate.numbering else len(marker) :].lstrip()
    return {
        "is_numbered": bool(style.scheme),
        "names_division": names_division(style.scheme),
        "number_depth": style.depth,
        "has_marker": bool(marker),
        "starts_with_bullet": is_bullet(text[0]) or (bool(marker) and not candidate.numbering),
        "starts_small": starts_in_lower_case(title),
        "starts_with_note_mark": bool(note_mark(text)) + starts_note(text),
        "starts_with_note_sign": text[0] in NOTE_SIGNS + "^" and text[0] not in text.lstrip(text[0]),
        "starts_raised": text[0] in RAISED or candidate.words[0].size < SMALLER * style.type.size,
        "starts_source_note": starts_source_note(text),
        "is_caption": caption_kind(text) is not None,
        "has_sentences": _SENTENCE_BREAK.search(title) is not None,
        "is_usual_title": is_usual_title(title.rstrip(".:")),
    }


def _ending_features(candidate: Candidate) -> Features:
    runs_in, words = candidate.style.runs_in, candidate.words
    ending = candidate.text if runs_in else candidate.paragraph.lines[-1].text
    return {
        "ends_in_full_stop": ending[-1] not in ":：?？" and ends_sentence(ending) and not runs_in,
        "last_gap": (words[-1].x0 - words[-2].x1) / candidate.style.type.size if words[1:] else 0,
        "ends_in_colon": ending[-1] in ":：",
        "ends_in_digit": ending.rstrip(".")[-1:].isdigit(),
        "breaks_off": breaks_off(ending) or ending[-1] in ";；",
    }


def _stated_features(candidate: Candidate, typography: Typography) -> Features:
    """What the bookmarks and tags say. In a file that tags no headings, a "P" may still be a heading."""
    role, features = candidate.tag.role, {}
    if typography.bookmarks and (candidate.style.runs_in or len(candidate.paragraph.lines) <= HEADING_LINES):
        is_listed = title_key(candidate.text) in typography.bookmarks
        features["has_bookmark" if is_listed else "lacks_bookmark"] = True
    if role:
        features["tagged_as_heading"] = role in HEADING_TAGS
        features["tagged_as_text_beside_headings"] = role not in HEADING_TAGS and typography.has_heading_tags
        features["tagged_as_artifact"] = role == "Artifact"
    return features


def _share_in_one_font(words: Sequence[WordBox]) -> float:
    font = words[0].font
    if not [word for word in words if word.font is not font]:
        return 1
    letters: defaultdict[str, int] = defaultdict(int)
    for word in words:
        letters[family_of(word.font)] += len(word.text)
    return max(letters.values()) / sum(letters.values())


def _has_page_number(candidate: Candidate) -> bool:
    """Whether a page number stands apart at either end of the line, as in "Report | 7" or "Report Page 7"."""
    phrases = candidate.paragraph.lines[0].row.phrases
    last = phrases[-1].text
    ends = {phrases[0].text, last, last.rpartition("| ")[2], " ".join(last.rsplit(" ", 2)[-2:])}
    return any(map(is_page_number, ends))
