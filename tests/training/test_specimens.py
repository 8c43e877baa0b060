"""A specimen's markup gives its labels."""

import re
from random import Random

from training.specimens import sources
from training.specimens.markup import labels_of
from training.specimens.styles import restyled


def test_specimens_have_distinct_names_and_fetch_nothing():
    found = list(sources())
    assert len(dict(found)) == len(found) > 700
    assert [name for name, html in found if re.search(r"<script|<link|\bsrc=|url\(|@import", html)] == []


def test_a_table_has_spanning_cells_in_their_first_place_and_no_title_or_spacer():
    [table] = labels_of(
        "<table><thead><tr class=outside><th colspan=5>Tolls"
        "<tr><th rowspan=2>Boat<th rowspan=2><th colspan=3>Paid<tr><th>Sum<th colspan=2>Share"
        "<tbody><tr><td>Teal,<td><td>1,210<td>40<td class=unit>%<tr class=more><td>a barge</table>"
    )["tables"]
    rows = [["Boat", "Paid", ""], ["", "Sum", "Share"], ["Teal, a barge", "1,210", "40%"]]
    assert table == {"rows": rows, "header_rows": 2}


def test_tables_for_layout_and_doubtful_ones_are_not_labelled():
    found = labels_of(
        "<table class=layout><tr><td>Left<td>Right</table><table class=maybe><tr><td>No.<td>7</table>"
    )
    assert (found["tables"], found["other tables"]) == ([], ["No. 7"])


def test_addresses_side_by_side_are_no_table():
    assert (
        labels_of("<table class=maybe><tr><td>Bill to<br>Quay<td>Ship to<br>Lane</table>")["other tables"]
        == []
    )


def test_headings_furniture_and_paragraphs():
    found = labels_of(
        '<meta name=furniture content="Harbour Notes"><style>p{}</style>'
        "<h2>Night<br>Passage</h2><p>Ring <b>twice</b>,\nand wait.<br>Lock Office<pre>ring 2</pre>"
    )
    assert (found["headings"], found["furniture"]) == ([["Night Passage", 2]], ["Harbour Notes"])
    assert [text for text, _ in found["paragraphs"]][2:] == ["Ring twice, and wait.", "Lock Office"]


def test_another_look_keeps_the_labels_and_puts_no_rule_inside_a_joined_row():
    plain = "<table><tr><td>Teal,<td>40<tr><td>Heron<td>12</table>"
    joined = plain.replace("<tr><td>Heron", "<tr class=more><td>Heron")
    for html, is_ruled in ((plain, True), (joined, False)):
        looks = [restyled(html, Random(seed)) for seed in range(10)]
        assert len(set(looks)) > 1 and all(labels_of(look) == labels_of(html) for look in looks)
        assert any("border" in look for look in looks) == is_ruled
