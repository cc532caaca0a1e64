import http.client
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from urllib.parse import urlencode

import pytest

from support import EXAMPLES, ROOT
from web.forked import Forked
from web.static_site import site_address, site_folder  # noqa: F401

PATIENCE = 60  # seconds. No test is about how long anything takes


def afresh(arguments, folder, variables):
    return subprocess.Popen(
        [sys.executable, "-m", "rulewright", *arguments],
        cwd=folder,
        env=variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


class Server:
    """`rulewright serve`, in a process of its own. A `fresh` one starts as a user's does."""

    def __init__(self, folder, arguments, fresh):
        self.process = (afresh if fresh else Forked)(
            ["serve", "--port", "0", *map(str, arguments)],
            folder,
            os.environ | {"PYTHONPATH": str(ROOT / "interpreter")},
        )
        found = re.search(r"http://127\.0\.0\.1:(\d+)/\?token=\w+", self.process.stdout.readline())
        assert found, self.process.communicate()[1]
        self.printed, self.port = found[0], int(found[1])
        self.address, _, self.token = self.printed.partition("/?token=")
        self.cookie = ""
        self.cookie = self.ask(f"/?token={self.token}").getheader("Set-Cookie").partition(";")[0]

    def ask(self, path, form=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        body = None if form is None else urlencode(form, doseq=True)
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        named.setdefault("Cookie", self.cookie)
        named.setdefault("Content-Type", "application/x-www-form-urlencoded")
        connection.request("GET" if form is None else "POST", path, body, named)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    def page_with(self, path, wanted):
        """The page, as soon as it has this text or passes this test."""
        deadline = time.monotonic() + PATIENCE
        while True:
            text = self.ask(path).text
            if wanted(text) if callable(wanted) else wanted in text:
                return text
            assert time.monotonic() < deadline, text
            time.sleep(0.05)

    def turn(self):
        return re.search(r'name="turn" value="(\d+)"', self.ask("/play").text)[1]

    def kill(self):
        self.process.kill()
        self.process.communicate(timeout=PATIENCE)

    def stop(self, how=signal.SIGINT):
        """As Ctrl-C does. It must leave quietly, as must the worker that shares its output."""
        if self.process.returncode is None:
            self.process.send_signal(how)
            _, errors = self.process.communicate(timeout=PATIENCE)
            assert (self.process.returncode, errors) == (0, "")


@pytest.fixture
def serve(tmp_path):
    """Starts servers in a folder that has copies of the `delve` examples."""
    for name in ("delve", "delve-house-rules"):
        shutil.copytree(EXAMPLES / name, tmp_path / name)
    servers = []

    def start(*arguments, fresh=False):
        servers.append(Server(tmp_path, arguments, fresh))
        return servers[-1]

    yield start
    try:
        for server in servers:
            server.stop()
    finally:
        for server in servers:
            server.process.kill()


@pytest.fixture
def edit(tmp_path):
    def save(name, old, new):
        text = (tmp_path / name).read_text("utf-8")
        assert old in text
        (tmp_path / name).write_text(text.replace(old, new), "utf-8")

    return save
