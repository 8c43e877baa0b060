import subprocess
import sys

import pytest

import pdflayout


@pytest.mark.parametrize("name", [name for name in pdflayout.__all__ if name != "Status"])
def test_every_public_name_exists_and_is_documented(name):
    assert getattr(pdflayout, name).__doc__
    assert name in dir(pdflayout)


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'extract'"):
        pdflayout.extract  # noqa: B018


def test_importing_the_package_loads_neither_numpy_nor_pdfminer():
    code = "import sys; from pdflayout import convert_many; print({'numpy', 'pdfminer'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
