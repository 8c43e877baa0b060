"""Measure speed and memory beside the peers, and print the figures as a Markdown table.

    python tests/benchmarks/benchmark.py FOLDER [--only NAME ...] [--rounds N]

docs/benchmarks.md describes the method. The exit code is 1 if a figure misses its target.
"""

import argparse
import importlib.util
import math
import os
import platform
import random
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

from timing import Cost, compare, cost_of

import pdflayout

sys.path += [str(Path(__file__).resolve().parents[2] / folder) for folder in ("goldens", "tests")]
from decoding import saved, truetype
from minipdf import PAGE_HEIGHT, document, rule, text

COMMAND = Path(sysconfig.get_path("scripts")) / "pdflayout"
ONE_PAGE = Path(__file__).resolve().parents[2] / "goldens" / "invoice.pdf"
# A folder of real files may hold some that are scanned or broken.
ANY_VERDICT = (0, 1, 4)
LEAST_BATCH_SECONDS = 10
SPEED_TARGETS = {"--layout": 3.2}
PYTHON_PEERS = {
    "pypdf": "[page.extract_text(extraction_mode='layout') for page in pypdf.PdfReader(path).pages]",
    "pdfplumber": "[(page.extract_text(layout=True), page.close()) for page in pdfplumber.open(path).pages]",
    "liteparse": "liteparse.LiteParse(ocr_enabled=False, quiet=True).parse(path).text",
}


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    detail: str
    at_most: float = math.inf
    at_least: float = 0

    @property
    def is_met(self):
        return self.at_least <= self.value <= self.at_most

    def row(self):
        bounded = self.at_least or self.at_most < math.inf
        target = f"≥ {self.at_least:g}" if self.at_least else f"≤ {self.at_most:g}"
        target = f"{target}{self.unit}{'' if self.is_met else ' (missed)'}" if bounded else ""
        decimals = 2 if self.unit == "×" else 0
        return f"| {self.what} | {self.value:.{decimals}f}{self.unit} | {target} | {self.detail} |"


def ratio(what, ours, theirs, **target):
    return Figure(what, ours / theirs, "×", f"{ours:.3g} s against {theirs:.3g} s", **target)


def loop(files, *command):
    """The cost of running a peer once for each file, which stands in its command as {}."""
    costs = [
        cost_of(*(file if part == "{}" else part for part in command), codes=range(100)) for file in files
    ]
    return Cost(sum(cost.wall for cost in costs), sum(cost.cpu for cost in costs), 0)


def python_loop(files, module, statement):
    """The same for a library, in one process that includes its imports."""
    code = f"import sys, {module}\nfor path in sys.argv[1:]:\n try: {statement}\n except Exception: pass"
    return cost_of(sys.executable, "-c", code, *files)


def batch(folder, scratch, *flags):
    return cost_of(COMMAND, *flags, "-d", scratch / "out", folder, codes=ANY_VERDICT)


def speed(folder, files, scratch, rounds):
    modes = ("--layout", "--raw", "--flow", "--csv", "--markdown", "--json")
    library = "[page.text() for page in pdflayout.open(path).pages]"
    poppler, in_process, *costs = compare(
        rounds,
        partial(loop, files, "pdftotext", "-layout", "{}", scratch / "out.txt"),
        partial(python_loop, files, "pdflayout", library),
        *(partial(batch, folder, scratch, "-j1", mode) for mode in modes),
    )
    for mode, cost in zip(modes, costs, strict=True):
        what = f"CPU time of `pdflayout {mode} -j 1 -d` to `pdftotext -layout`"
        yield ratio(what, cost.cpu, poppler.cpu, at_most=SPEED_TARGETS.get(mode, math.inf))
    yield ratio("CPU time of the library in one process, likewise", in_process.cpu, poppler.cpu, at_most=4)


def peers(folder, files, scratch, rounds):
    """Those that are installed, once each, since some take minutes."""
    poppler = loop(files, "pdftotext", "-layout", "{}", scratch / "out.txt")
    if shutil.which("mutool"):
        cost = loop(files, "mutool", "draw", "-F", "txt", "-o", scratch / "out.txt", "{}")
        yield ratio("CPU time of mutool (no layout) to `pdftotext -layout`", cost.cpu, poppler.cpu)
    for module, statement in PYTHON_PEERS.items():
        if importlib.util.find_spec(module):
            cost = python_loop(files, module, statement)
            yield ratio(f"CPU time of {module} to `pdftotext -layout`", cost.cpu, poppler.cpu)


def stages(folder, files, scratch, rounds):
    from pdflayout.decode import Decoder
    from pdflayout.geometry import find_layout
    from pdflayout.render.layout import layout_text
    from pdflayout.verdicts import judge

    spent = dict.fromkeys(
        ("opening files", "decoding pages", "verdicts", "geometry", "setting the text"), 0.0
    )

    def timed(stage, function, argument):
        start = time.process_time()
        result = function(argument)
        spent[stage] += time.process_time() - start
        return result

    pages = 0
    for file in files:
        try:
            pdf = timed("opening files", Decoder, file)
            for number in range(1, pdf.page_count + 1):
                content = timed("decoding pages", pdf.content, number)
                timed("verdicts", judge, content)
                timed("setting the text", layout_text, timed("geometry", find_layout, content))
                pages += 1
            pdf.close()
        except pdflayout.Error:
            continue
    for stage, seconds in spent.items():
        detail = f"{1000 * seconds / pages:.2f} ms a page, over {pages:,} pages"
        yield Figure(f"Share of {stage}", 100 * seconds / sum(spent.values()), "%", detail)


def jobs(folder, files, scratch, rounds):
    copies = scratch / "copies"
    copies.mkdir()
    seconds = 0
    while seconds < LEAST_BATCH_SECONDS * 1.1:  # with a little to spare
        have = len(os.listdir(copies))
        for copy in range(have, math.ceil(have * LEAST_BATCH_SECONDS * 1.2 / seconds) if have else 1):
            (copies / str(copy)).symlink_to(folder.resolve())
        seconds = batch(copies, scratch, "-j1").wall
    one, two = compare(rounds, *(partial(batch, copies, scratch, flag) for flag in ("-j1", "-j2")))
    yield ratio("Speed of `-j 2` to `-j 1`, on a batch", one.wall, two.wall, at_least=1.7)
    long = sample(scratch, pages=2000)
    one, two = compare(rounds, *(partial(cost_of, COMMAND, flag, long) for flag in ("-j1", "-j2")))
    yield ratio("Speed of `-j 2` to `-j 1`, on one document of 2,000 pages", one.wall, two.wall)


def start(folder, files, scratch, rounds):
    imports = partial(cost_of, sys.executable, "-c", "import numpy")
    ours, floor = compare(7 * rounds, partial(cost_of, COMMAND, ONE_PAGE), imports)
    yield ratio("CPU time for one page to that of importing numpy", ours.cpu, floor.cpu, at_most=1.5)
    for flag in ("--help", "--version"):
        log = subprocess.run(
            [sys.executable, "-X", "importtime", COMMAND, flag], capture_output=True, check=True
        )
        loaded = len(re.findall(rb"\| +(?:numpy|pdfminer)\b", log.stderr))
        (cost,) = compare(rounds, partial(cost_of, COMMAND, flag))
        what = f"Modules of numpy and pdfminer that `{flag}` imports"
        yield Figure(what, loaded, "", f"it takes {cost.wall:.3f} s", at_most=0)


def growth(folder, files, scratch, rounds):
    def costs(mode, *sources):
        out = scratch / "grown"
        return compare(rounds, *(partial(cost_of, COMMAND, "-j1", mode, file, out) for file in sources))

    least = sample(scratch, pages=1, columns=1, lines=1)
    lengths = [sample(scratch, pages=pages) for pages in (200, 2000)]
    densities = [sample(scratch, 50, columns, lines) for columns, lines in ((2, 110), (5, 440))]
    empty, sparse, dense = costs("--layout", least, *densities)
    what = "CPU time for ten times the glyphs on a page"
    yield ratio(what, dense.cpu - empty.cpu, sparse.cpu - empty.cpu, at_most=12)
    for what, make in (("fonts of one program", many_fonts), ("ruled tables", many_tables)):
        few, many = costs("--layout", make(scratch, 20), make(scratch, 200))
        yield ratio(
            f"CPU time for ten times the {what} on a page",
            many.cpu - empty.cpu,
            few.cpu - empty.cpu,
            at_most=12,
        )
    for mode in ("--layout", "--markdown", "--chunks=1500", "--xlsx"):
        few, many = costs(mode, *lengths)
        what = f"of `{mode}` for 2,000 pages to that for 200"
        yield ratio(f"CPU time {what}", many.cpu - empty.cpu, few.cpu - empty.cpu, at_most=12)
        detail = f"{many.megabytes:.0f} MB against {few.megabytes:.0f} MB"
        yield Figure(f"Peak memory {what}", many.megabytes / few.megabytes, "×", detail, 1.3)
        yield Figure(f"Peak memory of `{mode}` for 2,000 pages", many.megabytes, " MB", "", 150)


def sample(scratch, pages, columns=2, lines=55):
    """A document of made-up prose in columns over a small table, on pages as large as that needs."""
    choose = random.Random(0)
    words = ["".join(choose.choices("etaoinshrdlucmfw", k=choose.randint(2, 9))) for _ in range(2000)]
    contents = [
        "".join(
            text(50 + 260 * column, 60 + 12 * line, " ".join(choose.choices(words, k=20))[:46], 10, "Serif")
            for column in range(columns)
            for line in range(lines)
        )
        + "".join(
            text(50 + 90 * (n % 4), 90 + 12 * (lines + n // 4), str(choose.randint(10, 999)), 10)
            for n in range(12)
            if lines > 1
        )
        for _ in range(pages)
    ]
    box = f"/MediaBox [0 {PAGE_HEIGHT - 132 - 12 * lines} {92 + 260 * columns} {PAGE_HEIGHT}] "
    path = scratch / f"sample-{pages}-{columns}-{lines}.pdf"
    path.write_bytes(document(contents, page_entries=box))
    return path


def many_fonts(scratch, count):
    """A page of fonts that are all read by shape, and that share a program of 5,000 glyphs."""
    names = [f"uni{code:04X}" for code in range(0x61, 0x61 + 5000)]
    program = saved(truetype(names, {int(name[3:], 16): name for name in names}, keep_names=True))
    font = f"/Subtype /TrueType /Encoding /WinAnsiEncoding /FirstChar 97 /Widths [{'500 ' * 12}]"
    content = "".join(text(20 + 70 * (n % 8), 40 + 20 * (n // 8), "abcdefghijkl") for n in range(count))
    for n in range(count):
        content = content.replace("/Sans", f"/F{n}", 1)
    fonts = " ".join(f"/F{n} << {font} /FontDescriptor << /FontFile2 4 0 R >> >>" for n in range(count))
    path = scratch / f"fonts-{count}.pdf"
    path.write_bytes(document([content], fonts=fonts, objects={4: program}))
    return path


def many_tables(scratch, count):
    """A tall page of ruled tables, each of three rows and three columns."""
    content = []
    for top in range(30, 30 + 70 * count, 70):
        content += [rule(50, top + 15 * n, 320, top + 15 * n) for n in range(4)]
        content += [rule(50 + 90 * n, top, 50 + 90 * n, top + 45) for n in range(4)]
        content += [text(55 + 90 * (n % 3), top + 11 + 15 * (n // 3), str(top + n)) for n in range(9)]
    box = f"/MediaBox [0 {PAGE_HEIGHT - 60 - 70 * count} 400 {PAGE_HEIGHT}] "
    path = scratch / f"tables-{count}.pdf"
    path.write_bytes(document(["".join(content)], page_entries=box))
    return path


def setting(files):
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    poppler = subprocess.run(["pdftotext", "-v"], capture_output=True, text=True).stderr.split("\n")[0]
    return (
        f"{len(files)} files, {sum(file.stat().st_size for file in files) / 1e6:.1f} MB. "
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, {platform.system()}, "
        f"Python {platform.python_version()}, {poppler}."
    )


def main():
    groups = {group.__name__: group for group in (speed, peers, stages, jobs, start, growth)}
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("folder", type=Path, help="any folder of PDFs")
    parser.add_argument("--only", nargs="+", choices=groups, default=groups)
    parser.add_argument("--rounds", type=int, default=3, help="runs of which the median is taken")
    arguments = parser.parse_args()
    files = sorted(path for path in arguments.folder.rglob("*") if path.suffix.lower() == ".pdf")
    if not files:
        parser.error(f"{arguments.folder} holds no PDFs")
    if not shutil.which("pdftotext"):
        parser.error("Poppler's pdftotext is not installed (Debian: poppler-utils)")

    print(f"{setting(files)}\n\n| Figure | Measured | Target | Detail |\n|---|--:|--:|---|")
    all_met = True
    with tempfile.TemporaryDirectory() as scratch:
        # Everything runs from cached bytecode, as an installed package does, and with one BLAS thread.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(PYTHONPYCACHEPREFIX=f"{scratch}/bytecode", OPENBLAS_NUM_THREADS="1")
        cost_of(COMMAND, ONE_PAGE)
        batch(arguments.folder, Path(scratch))
        for name in arguments.only:
            for figure in groups[name](arguments.folder, files, Path(scratch), arguments.rounds):
                print(figure.row(), flush=True)
                all_met &= figure.is_met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
