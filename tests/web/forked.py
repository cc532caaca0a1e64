"""The command line in a process that is forked from a warm one, which saves a second a start."""

import multiprocessing
import os
import signal
import sys
from multiprocessing import connection, forkserver
from unittest import mock

from rulewright.cli.main import main
from rulewright.web import odds_worker
from support import ROOT


def _run(arguments, folder, variables, *streams):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    for number, stream in enumerate(streams, 1):
        os.dup2(stream.fileno(), number)
        stream.close()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    _fork_the_first_worker()
    sys.argv = ["rulewright", *arguments]
    main()


def _fork_the_first_worker():
    """Now, while there is no thread or socket to copy. A fresh server spawns its own."""
    context, hire = multiprocessing.get_context("fork"), odds_worker.ProcessWorkshop._hire
    ours, theirs = context.Pipe()

    def work():
        ours.close()
        odds_worker._work(theirs)

    def hire_once(workshop):
        workshop._worker, odds_worker.ProcessWorkshop._hire = (process, ours), hire

    process = context.Process(target=work, daemon=True)
    process.start()
    theirs.close()
    odds_worker.ProcessWorkshop._hire = hire_once


def _context():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "web.warm_up"])
    paths = os.pathsep.join(str(ROOT / folder) for folder in ("interpreter", "tests"))
    with mock.patch.dict(os.environ, PYTHONPATH=paths):
        forkserver.ensure_running()
    return context


class Forked:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, arguments, folder, variables):
        context = _context()
        ours, theirs = zip(context.Pipe(False), context.Pipe(False), strict=True)
        self._process = context.Process(target=_run, args=(arguments, folder, variables, *theirs))
        self._process.start()
        self.stdout, self.stderr = (os.fdopen(os.dup(end.fileno())) for end in ours)
        for end in (*ours, *theirs):
            end.close()
        self.returncode = None

    def send_signal(self, number):
        os.kill(self._process.pid, number)

    def kill(self):
        self._process.kill()

    def communicate(self, timeout=None):
        """Wait for the process, and for whatever else holds its standard error."""
        errors = b""
        with self.stdout, self.stderr:
            while True:
                assert connection.wait([self.stderr], timeout), "it does not end"
                if not (more := os.read(self.stderr.fileno(), 2**16)):
                    break
                errors += more
            self._process.join(timeout)
            self.returncode = self._process.exitcode
            return self.stdout.read(), errors.decode()
