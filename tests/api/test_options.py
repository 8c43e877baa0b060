from dataclasses import fields

import pytest

import pdflayout
from command import numbered, save
from pdflayout.options import FileKeywords, Options
from sample_pages import converted


def test_the_keywords_and_the_value_have_the_same_options():
    assert set(FileKeywords.__annotations__) == {field.name for field in fields(Options)}


def test_every_call_takes_a_range_of_pages_as_a_string(tmp_path):
    source, wanted = save(tmp_path / "a.pdf", numbered(3)), "Page 2\n\fPage 3\n\f"
    assert pdflayout.extract_text(source, pages="2-") == converted(source, pages="2-") == wanted
    assert next(pdflayout.convert_many(source, tmp_path, pages="2-")).output.read_text() == wanted
    assert [page.text(pages="2-") for page in pdflayout.open(source).pages] == ["", "Page 2\n", "Page 3\n"]


@pytest.mark.parametrize(
    "options",
    [{"pitch": "x"}, {"pages": 3}, {"table": 0}, {"blocks": True}, {"hidden_text": "show"}, {"size": 1}],
)
def test_a_bad_value_is_named_by_its_keyword(options):
    with pytest.raises(pdflayout.OptionError, match=f"^{next(iter(options))} "):
        converted(numbered(1), **options)
