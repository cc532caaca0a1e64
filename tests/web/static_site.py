"""The static site, built once a run and served as any file server would, from a subfolder."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from site_builder.building import build


class _Plain(SimpleHTTPRequestHandler):
    def log_message(self, *told):
        pass


@contextmanager
def served(site):
    """Gives the site's address. Each has a port, and so a storage, of its own."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Plain, directory=site.parent)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        finally:
            server.shutdown()


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    build(folder := tmp_path_factory.mktemp("host") / "studio")
    return folder


@pytest.fixture
def site_address(site_folder):
    """Ends in a slash. The application's addresses follow a `#`, as in `#/start`."""
    with served(site_folder) as address:
        yield address
