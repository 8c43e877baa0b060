"""--scheduler, on a real Dask cluster of two processes on loopback."""

import os
import signal
import socket
import sys

import pytest

from command import (
    PATIENCE,
    files_in,
    hold_open,
    line,
    names_in,
    never_ending,
    only_line,
    pdf,
    reader_of,
    run,
    save,
    start,
    wait_for,
)

distributed = pytest.importorskip("distributed")


def impatient(seconds):
    """Python's arguments for the command, with less time for the scheduler to answer."""
    return (
        "-c",
        f"from pdflayout_cli import cluster, main; cluster.CONNECT_SECONDS = {seconds}; exit(main.main())",
    )


def local_cluster(workers):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        # Even with no dashboard a scheduler serves its health over HTTP, by default on every interface.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        silence_logs=100,
    )


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(workers=2) as cluster:
        yield cluster


@pytest.fixture
def inbox(tmp_path):
    for number in range(8):
        save(tmp_path / "in" / f"{number}.pdf", pdf(line(f"File {number}")))
    return tmp_path / "in"


@pytest.mark.skipif(sys.platform != "linux", reason="finds the worker through /proc")
def test_a_worker_lost_midway_costs_nothing(cluster, inbox, tmp_path):
    slow = never_ending(tmp_path / "slow.pdf")
    arguments = "--scheduler", cluster.scheduler_address, "-d", "out", "in/0.pdf", "slow.pdf", "in"
    process = start(*arguments, cwd=tmp_path)
    with hold_open(slow):
        worker = reader_of(slow, os.getpid())
        save(tmp_path / "real", pdf(line("Second try"))).replace(slow)
        worker.send_signal(signal.SIGKILL)
        stderr = process.communicate(timeout=PATIENCE)[1].decode()
    assert (process.returncode, stderr) == (0, "pdflayout: 9 converted, 0 need OCR, 0 failed\n")
    assert names_in(tmp_path / "out") == [*(f"{number}.txt" for number in range(8)), "slow.txt"]
    assert (tmp_path / "out" / "slow.txt").read_text() == "Second try\n\f"
    assert (tmp_path / "out" / "7.txt").read_text() == "File 7\n\f"


def test_a_timeout_on_the_cluster(cluster, tmp_path):
    slow = never_ending(tmp_path / "slow.pdf")
    done = run("--scheduler", cluster.scheduler_address, "--timeout", "0.5", "-d", tmp_path / "out", slow)
    assert (done.returncode, files_in(tmp_path / "out")) == (1, [])
    assert "slow.pdf: timed out" in done.stderr


def test_a_scheduler_lost_midway_fails_the_rest(inbox, tmp_path):
    with local_cluster(workers=0) as cluster:
        arguments = "--scheduler", cluster.scheduler_address, "-d", tmp_path / "out", inbox
        process = start(*impatient(2), *arguments, program=sys.executable)
        wait_for(lambda: cluster.scheduler.tasks)
    stderr = process.communicate(timeout=PATIENCE)[1].decode()
    assert (process.returncode, names_in(tmp_path / "out")) == (1, [])
    assert "no workers yet" in stderr and stderr.endswith("0 converted, 0 need OCR, 8 failed\n")


def test_a_scheduler_that_does_not_answer(inbox, tmp_path):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        done = run(*impatient(0.2), "--scheduler", address, "-d", tmp_path, inbox, program=sys.executable)
    assert done.returncode == 99 and "no Dask scheduler answers" in only_line(done.stderr)


def test_without_the_extra_one_line_says_what_to_install(inbox, tmp_path):
    save(tmp_path / "absent" / "distributed.py", b"raise ImportError")
    done = run(
        "--scheduler", "unused", "-d", tmp_path / "out", inbox, env={"PYTHONPATH": str(tmp_path / "absent")}
    )
    assert done.returncode == 99 and "'.[dask]'" in only_line(done.stderr)
