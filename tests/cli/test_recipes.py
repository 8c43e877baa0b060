"""The recipes of docs/pdftotext.md, taken from the page and run with the real programs."""

import os
import re
import shutil
import subprocess

import pytest

from command import COMMAND, PAPER, ROOT, SCAN, line, pdf, save


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


def recipe(words):
    manual = (ROOT / "docs" / "pdftotext.md").read_text(encoding="utf-8")
    (block,) = [block for block in re.findall(r"```sh\n(.*?)```", manual, re.DOTALL) if words in block]
    return block


@pytest.fixture
def shell(tmp_path):
    """Runs a script in a new home folder, with the command and ~/.local/bin on the path."""
    (tmp_path / ".local" / "bin").mkdir(parents=True)
    path = f"{tmp_path}/.local/bin:{COMMAND.parent}:{os.environ['PATH']}"
    env = {"PATH": path, "HOME": str(tmp_path), "GIT_CONFIG_NOSYSTEM": "1"}
    return lambda script: subprocess.check_output(
        ["sh", "-ec", script], cwd=tmp_path, env=env, stdin=subprocess.DEVNULL, encoding="utf-8"
    )


def test_the_link(shell):
    assert "This is pdflayout" in shell(recipe("ln -s") + "pdftotext -v 2>&1")


@needs("git")
def test_git_textconv(shell, tmp_path):
    save(tmp_path / "fares.pdf", pdf(line("The fare is 4 shillings")))
    save(tmp_path / "scan.pdf", pdf(SCAN))
    shell(f"git init -q\n{recipe('textconv')}git add .")
    save(tmp_path / "fares.pdf", pdf(line("The fare is 5 shillings")))
    save(tmp_path / "scan.pdf", pdf(SCAN, SCAN))
    assert "-The fare is 4 shillings\n+The fare is 5 shillings\n" in shell("git diff")


@needs("less")
def test_less(shell, tmp_path):
    save(tmp_path / ".local" / "bin" / "lesspdf", recipe("case $1").encode()).chmod(0o755)
    save(tmp_path / "a b.pdf", pdf(line("Hello")))
    save(tmp_path / "notes", b"Plain\n")
    assert shell("LESSOPEN='|lesspdf %s' less 'a b.pdf' notes") == "Hello\nPlain\n"


@needs("rg")
def test_ripgrep(shell, tmp_path):
    save(tmp_path / ".local" / "bin" / "pdf-flow", recipe("--flow -q").encode()).chmod(0o755)
    save(tmp_path / "papers" / "mills.pdf", PAPER.read_bytes())
    save(tmp_path / "papers" / "scan.pdf", pdf(SCAN))
    assert shell(recipe("rg --pre")).startswith(
        "papers/mills.pdf:Table 1 gives the mean yield of a spring tide."
    )
