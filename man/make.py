"""Write pdflayout.1 from the parser's options, pdftotext's flags, and the prose of sections.man."""

import os
from pathlib import Path

from argparse_manpage.manpage import Manpage

from pdflayout import __version__
from pdflayout_cli.parser import build_parser
from pdflayout_cli.pdftotext import FLAGS


def man_page() -> str:
    os.environ["COLUMNS"] = "1000"  # argparse would wrap the text to this terminal's width
    parser = build_parser()
    parser.epilog = None  # it points to the man page
    page = Manpage(parser)
    page.description = "turn a PDF into text and keep its layout"
    page.source, page.manual = f"pdflayout {__version__}", "User Commands"
    page.date = ""  # or the page would be stale every morning
    page.add_section("pdftotext's flags", "=", _flag_list())
    page.parse_include(Path(__file__).with_name("sections.man"))
    return str(page)


def _flag_list() -> str:
    return "".join(
        f".TP\n\\fB{name}\\fR \\fI{flag.value}\\fR\n{flag.help}\n".replace("-", "\\-")
        for name, flag in FLAGS.items()
        if name not in ("-f", "-l", "-q", "-help", "--help", "-?")  # ours too, or mere spellings of -h
    )


if __name__ == "__main__":
    Path(__file__).with_name("pdflayout.1").write_text(man_page(), encoding="utf-8")
