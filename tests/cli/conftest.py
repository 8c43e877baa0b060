import pytest

from command import COMMAND


@pytest.fixture(scope="session")
def link(tmp_path_factory):
    """The command, under the name pdftotext."""
    path = tmp_path_factory.mktemp("bin") / "pdftotext"
    path.symlink_to(COMMAND)
    return path
