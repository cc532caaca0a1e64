import contextlib
import multiprocessing
import os
import signal
import subprocess
import sys
import tracemalloc
from functools import partial

import pytest

from support import command

LUCK = ("simulate", "first-move.rules", "push_your_luck")


def test_counts_are_near_the_odds():
    found = command(*LUCK, "--trials", 6000, "--seed", 1, "--of", "noise", "--json").json
    assert found["trials"] == sum(found["outcomes"].values()) == sum(found["values"].values())
    for name, share in {"strong": 1 / 6, "weak": 5 / 12, "miss": 5 / 12}.items():
        low, high = found["intervals"]["outcomes"][name]
        assert share - 0.04 < low < found["outcomes"][name] / 6000 < high < share + 0.04


def test_the_reported_seed_repeats_the_result():
    first = command(*LUCK, "--trials", 300).out
    seed = first.rpartition("--seed ")[2].partition("`")[0]
    assert command(*LUCK, "--trials", 300, "--seed", seed).out == first
    assert f"--seed {seed}" in command(*LUCK, "--trials", 9, "--seed", seed, "--csv").err


@pytest.mark.parametrize("method", sorted({"spawn", multiprocessing.get_all_start_methods()[0]}))
def test_the_result_is_the_same_for_any_number_of_jobs(method, monkeypatch, environment):
    import concurrent.futures as futures

    pool = partial(futures.ProcessPoolExecutor, mp_context=multiprocessing.get_context(method))
    monkeypatch.setattr(futures, "ProcessPoolExecutor", pool)
    asked = ("simulate", "delve", "force_a_door", "--of", "hero.wounds", "--trials", 900, "--json")
    one, two, three = (command(*asked, "--seed", 5, "--jobs", jobs).json for jobs in (1, 2, 3))
    assert one == two == three != command(*asked, "--seed", 6).json
    assert one["trials"] == 900


def test_memory_is_flat():
    def peak(trials):
        tracemalloc.start()
        command(*LUCK, "--trials", trials, "--seed", 1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(10)
    assert peak(30_000) < peak(1_000) + 100_000  # a list of the results would be 232,000 more


@pytest.mark.parametrize("wrong", [["--trials", "0"], ["--jobs", "-1"], ["bonus=2..1"]])
def test_wrong_usage(wrong):
    done = command(*LUCK, *wrong, "--json")
    assert (done.status, done.json["trials"], len(done.json["diagnostics"])) == (2, 0, 1)


@contextlib.contextmanager
def under_way(environment):
    """A long simulation on a terminal, once its bar has moved."""
    import pty

    ours, theirs = pty.openpty()
    arguments = [sys.executable, "-m", "rulewright", *LUCK, "--trials", "1000000000", "--jobs", "2"]
    process = subprocess.Popen(
        arguments,
        stdin=subprocess.DEVNULL,
        stdout=theirs,
        stderr=theirs,
        env=environment | {"TERM": "xterm"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(theirs)

    def rest():
        shown = b""
        with contextlib.suppress(OSError):  # once no process holds the terminal
            while piece := os.read(ours, 4096):
                shown += piece
        return process.wait(), shown.decode(errors="replace")

    try:
        shown = b""
        while shown.count(b"Trials") < 5:
            shown += os.read(ours, 4096)
        yield process, rest
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        os.close(ours)


linux = pytest.mark.skipif(sys.platform != "linux", reason="needs a pty and /proc")


@linux
def test_ctrl_c_ends_it_and_its_workers_cleanly(environment):
    with under_way(environment) as (process, rest):
        os.killpg(process.pid, signal.SIGINT)
        status, shown = rest()
    assert (status, "Traceback" in shown, "\x1b[?25h" in shown) == (1, False, True)


@linux
def test_a_worker_that_dies_is_reported(environment):
    with under_way(environment) as (process, rest):
        found = []
        for pid in filter(str.isdigit, os.listdir("/proc")):
            with contextlib.suppress(OSError):
                if int(pid) != process.pid and os.getpgid(int(pid)) == process.pid:
                    found.append(int(pid))
        os.kill(max(found), signal.SIGKILL)
        status, shown = rest()
    assert (status, "Traceback" in shown, "fewer `--jobs`" in shown) == (1, False, True)
