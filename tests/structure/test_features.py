"""The measurements behind the fitted decisions, each on both sides, and what they are fitted on."""

import pytest

from pdflayout.geometry import find_layout
from pdflayout.structure.furniture import body_of
from pdflayout.structure.line_joins import RegionLines
from pdflayout.structure.role_features import role_features
from pdflayout.structure.text_lines import read_lines
from pdflayout.structure.typography import Typography
from pdflayout.text.markers import item_marker, marker_kind
from pdflayout.text.numbering import numbering_of
from sketch import OTHER_PROSE, PROSE, Sketch
from training.lines.documents import generate
from training.lines.truth import truth_of


def page_with(title, y=200, x=72, size=10, font="Sans", rules=()):
    sketch = Sketch(rules=list(rules))
    sketch.column(72, 100, PROSE, characters=90)
    sketch.text(x, y, title, size, font).column(72, 220, OTHER_PROSE, characters=90)
    return sketch.content()


def features_of(title, **style):
    content = page_with(title, **style)
    body = body_of(find_layout(content), content, [], find_layout)
    found = role_features(body, Typography([body]))
    return next(features for at, features in found.items() if body.candidates[at].text == title)


def lines_of(content):
    return read_lines(find_layout(content).sheets[0].regions[0].rows)


@pytest.mark.parametrize(
    "name, title, style",
    [
        ("size_to_body", "Low water", {"size": 14}),
        ("stands_out", "Low water", {"font": "SansBold"}),
        ("stands_out_from_text", "LOW WATER", {}),
        ("other_family", "Low water", {"font": "Serif"}),
        ("next_gap", "Low water", {"y": 185}),
        ("previous_gap", "Low water", {"y": 206}),
        ("indent", "Low water", {"x": 90}),
        ("underlined_share", "Low water", {"rules": [(72, 201.5, 117, 201.5)]}),
        ("number_depth", "2.1 Low water", {}),
        ("names_division", "Article 2. Low water", {}),
        ("ends_in_full_stop", "Low water.", {}),
        ("ends_in_colon", "Low water:", {}),
        ("breaks_off", "Low water and", {}),
        ("starts_small", "low water", {}),
        ("has_name", "Ada R. Marsh", {}),
        ("first_word_stands_out", "LOWEST water of the year", {}),
        ("last_word_stands_out", "The lowest water of AUTUMN", {}),
        ("rule_below_length", "Low water", {"rules": [(72, 204, 500, 204)]}),
        ("gap_before_less_after", "Low water", {"y": 206}),
        ("is_usual_title", "References", {}),
    ],
)
def test_a_feature_of_roles_rises_with_its_cue(name, title, style):
    assert features_of(title, **style)[name] > features_of("Low water")[name]


@pytest.mark.parametrize("word, has_room", [("It", True), ("Uncharacteristically", False)])
def test_the_room_of_a_line_counts_the_next_word(word, has_room):
    sketch = Sketch().text(72, 100, "The keeper opens the upper gates at first light and waits")
    sketch.text(72, 112, "for the pound to settle before any boat may enter.").text(
        72, 124, f"{word} rained."
    )
    assert (dict(RegionLines(lines_of(sketch.content())).questions())[2]["room"] > 0) == has_room


def test_plain_prose_asks_no_questions():
    sketch = Sketch()
    sketch.column(72, 100, PROSE.lower().replace(".", ","), characters=90, justify=420)
    assert list(RegionLines(lines_of(sketch.content())).questions()) == []


@pytest.mark.parametrize(
    "line, scheme, depth, is_first",
    [
        ("2.1 Hulls", "1", 2, True),
        ("1-4-2. Masts", "1", 3, False),
        ("ITEM 1A. Risks", "item ", 0, True),
        ("Part II Stores", "part ", 0, False),
        ("§ 7 Tolls", "§ ", 0, False),
        ("IV. Nets", "I", 0, False),
        ("(b) Oars", "(a", 0, False),
        ("第三节 总则", "节", 0, False),
    ],
)
def test_numberings(line, scheme, depth, is_first):
    assert numbering_of(line)[:3] == (scheme, depth, is_first)


@pytest.mark.parametrize("line", ["A boat", "2031 Report", "12 boats left", "see 4 Nets", "Harbour"])
def test_other_openings_are_no_numberings(line):
    assert numbering_of(line) is None


@pytest.mark.parametrize(
    "line, kind",
    [
        ("（2）投标函", "（1）"),
        ("② Moor", "1"),
        ("− Moor", "−"),
        ("(iv) Moor", "(i)"),
        ("− x + 2", ""),
        ("7- Moor", "1-"),
        ("7.Moor", "1."),
        ("7- to 9-day", ""),
        ("I. Moor the boat", "A."),
        ("I. Marsh, B. Reed", ""),
    ],
)
def test_rarer_markers(line, kind):
    assert marker_kind(item_marker(line)) == kind


def test_a_hyphen_and_a_dash_after_a_number_are_one_kind_of_marker():
    assert marker_kind("1 - ") == marker_kind("2 – ") != marker_kind("– ")


def test_code_with_curly_quotes_has_a_fixed_pitch():
    (line,) = lines_of(Sketch().text(72, 100, "grep ’harbour.*toll’ notes", 10, "Mono").content())
    assert line.is_fixed_pitch


def test_labels_of_text_are_laid_on_lines():
    lines = [(1, line) for line in lines_of(page_with("Low water", font="SansBold"))]
    truth = truth_of({"headings": [["Low water", 1]], "paragraphs": [[PROSE, ""]]}, lines)
    title = [line.text for _, line in lines].index("Low water")
    answers = [truth.goes_on(lines[at], lines[at + 1]) for at in range(title + 2)]
    assert answers == [True] * (title - 1) + [False, False, None]
    assert truth.mark(1, lines[title][1].words[0]).role == "heading"


def test_a_generated_document_is_the_same_each_time_and_its_lines_are_labelled():
    for seed in range(6):
        (pages, truth, _), (again, _, _) = generate(seed), generate(seed)
        assert [page.glyphs.x.tolist() for page in pages] == [page.glyphs.x.tolist() for page in again]
        region = find_layout(pages[0]).sheets[0].regions[0]
        row = next(iter(getattr(region, "rows", None) or region.stacks[0][0].rows))
        assert truth.mark(1, row.phrases[0].words[0]) is not None


def test_a_line_near_the_edge_is_measured_against_the_text():
    head, near = features_of("Low water", y=40), features_of("Low water", y=86)
    assert all(head[name] > near[name] for name in ("edge_nearness", "parting", "outside_of_text"))
    assert "parting" not in features_of("Low water")


def test_labels_that_name_footnotes_are_complete_and_give_them_their_role():
    lines = [(1, line) for line in lines_of(page_with("Low water", font="SansBold"))]
    labels = {"headings": [], "paragraphs": [[PROSE, ""]]}
    truths = [truth_of(labels, lines), truth_of(labels | {"footnotes": [PROSE]}, lines)]
    assert [(truth.is_complete, truth.mark(1, lines[0][1].words[0]).role) for truth in truths] == [
        (False, "paragraph"),
        (True, "footnote"),
    ]
