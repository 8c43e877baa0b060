import os
import subprocess
import sys
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import psutil
import pytest

import pdflayout
from command import GOLDENS, files_in, line, names_in, never_ending, pdf, save


@pytest.fixture
def inbox(tmp_path):
    for name in "abc":
        save(tmp_path / "in" / f"{name}.pdf", pdf(line(f"File {name}")))
    return tmp_path / "in"


def statuses(results):
    return {result.input.name: result.status for result in results}


class Inline(Executor):
    """Runs each task as it is submitted, and counts them."""

    submitted = 0

    def submit(self, function, *arguments):
        self.submitted += 1
        future = Future()
        future.set_result(function(*arguments))
        return future


@pytest.mark.parametrize(
    ("mode", "suffix"),
    [
        ("layout", "txt"),
        ("raw", "txt"),
        ("flow", "txt"),
        ("csv", "csv"),
        ("json", "jsonl"),
        ("explain", "svg"),
        ("bbox", "html"),
        ("tsv", "tsv"),
    ],
)
def test_every_output_is_as_for_one_file(tmp_path, mode, suffix):
    source = GOLDENS / "invoice.pdf"
    (result,) = pdflayout.convert_many(source, tmp_path / "out", mode=mode)
    pdflayout.convert(source, tmp_path / "single", mode=mode)
    assert result.output == tmp_path / "out" / f"invoice.{suffix}"
    assert result.output.read_bytes() == (tmp_path / "single").read_bytes() != b""


@pytest.mark.parametrize(
    "make",
    [ThreadPoolExecutor, lambda count: ProcessPoolExecutor(count, get_context("spawn"))],
    ids=["threads", "processes"],
)
def test_any_executor_will_do_and_is_left_running(inbox, tmp_path, make):
    with make(2) as executor:
        results = statuses(pdflayout.convert_many([inbox, "gone.pdf"], tmp_path / "out", executor=executor))
        assert executor.submit(abs, -1).result() == 1
    assert results == {"a.pdf": "converted", "b.pdf": "converted", "c.pdf": "converted", "gone.pdf": "failed"}
    assert (tmp_path / "out" / "c.txt").read_text() == "File c\n\f"


def test_the_tasks_in_flight_are_bounded(tmp_path):
    executor = Inline()
    results = pdflayout.convert_many([f"{n}.pdf" for n in range(50)], tmp_path, executor=executor, jobs=3)
    in_flight = [executor.submitted - collected for collected, _ in enumerate(results)]
    assert (max(in_flight), executor.submitted) == (6, 50)


def test_a_broken_executor_fails_each_file(inbox, tmp_path):
    executor = ThreadPoolExecutor()
    executor.shutdown()
    results = list(pdflayout.convert_many([inbox], tmp_path / "out", executor=executor))
    assert len(results) == 3 and all("executor" in str(result.error) for result in results)


def test_a_timeout_costs_its_file_only(inbox, tmp_path):
    slow = never_ending(tmp_path / "slow.pdf")
    first, *rest = pdflayout.convert_many([slow, inbox], tmp_path / "out", jobs=1, timeout=2)
    assert (first.input, type(first.error)) == (slow, pdflayout.LimitError)
    assert first.seconds >= 2
    assert [result.status for result in rest] == ["converted"] * 3
    assert names_in(tmp_path / "out") == ["a.txt", "b.txt", "c.txt"]


def test_closing_the_generator_ends_the_workers(inbox, tmp_path):
    before = set(psutil.Process().children())
    results = pdflayout.convert_many([never_ending(tmp_path / "slow.pdf"), inbox], tmp_path / "out", jobs=2)
    next(results)
    workers = set(psutil.Process().children()) - before
    results.close()
    assert len(workers) == 2 and not any(worker.is_running() for worker in workers)
    assert not [name for name in names_in(tmp_path / "out") if name.startswith(".")]


def test_resume_skips_only_outputs_newer_than_their_inputs(inbox, tmp_path):
    for name, age in (("a", -10), ("b", 10)):
        modified = (inbox / f"{name}.pdf").stat().st_mtime - age
        os.utime(save(tmp_path / "out" / f"{name}.txt", b"earlier"), (modified, modified))
    results = pdflayout.convert_many([inbox], tmp_path / "out", resume=True, executor=Inline())
    assert statuses(results) == {"a.pdf": "skipped", "b.pdf": "converted", "c.pdf": "converted"}
    assert [(tmp_path / "out" / name).read_text() for name in ("a.txt", "b.txt")] == ["earlier", "File b\n\f"]


def test_a_renamed_output_is_announced(inbox, tmp_path):
    twin = save(tmp_path / "other" / "a.pdf", pdf(line("Twin")))
    results = list(pdflayout.convert_many([inbox / "a.pdf", twin], tmp_path / "out", executor=Inline()))
    assert [result.output.read_text() for result in results] == ["File a\n\f", "Twin\n\f"]
    assert all(str(result.output) in result.warnings[0] for result in results)


def test_an_output_does_not_replace_the_report(inbox, tmp_path):
    (result,) = pdflayout.convert_many(inbox / "a.pdf", tmp_path, mode="json", report=tmp_path / "a.jsonl")
    assert '"text":"File a' in result.output.read_text()
    assert '"status": "converted"' in (tmp_path / "a.jsonl").read_text()


def test_an_output_that_cannot_be_written_costs_its_file_only(inbox, tmp_path):
    (tmp_path / "out" / "a.txt").mkdir(parents=True)
    save(tmp_path / "out" / "b.txt", pdf(line("A PDF by another name")))
    results = list(pdflayout.convert_many([inbox], tmp_path / "out", executor=Inline()))
    assert [type(result.error) for result in results] == [pdflayout.OutputError] * 2 + [type(None)]


def test_bad_options_are_raised_at_the_call(inbox, tmp_path):
    with pytest.raises(pdflayout.OptionError):
        pdflayout.convert_many([inbox], tmp_path / "out", mode="raw", width=80)


def test_a_script_needs_no_main_guard_and_may_leave_early(inbox, tmp_path):
    never_ending(tmp_path / "slow.pdf")
    code = "import pdflayout\nresults = pdflayout.convert_many(['slow.pdf', 'in'], 'out', jobs=2)\n"
    script = save(tmp_path / "script.py", f"{code}print(next(results).status)".encode())
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("converted\n", "")
    assert not [name for name in files_in(tmp_path / "out") if not name.endswith(".txt")]
