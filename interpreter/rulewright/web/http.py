"""A request and its answer as plain values, whether a socket or a browser's worker carries them."""

from __future__ import annotations

import base64
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import parse_qsl, quote, urlencode

from rulewright.diagnostics import InputError, wrong_input
from rulewright.i18n.phrase import Phrase, tr

LONGEST_BODY = 40_000_000  # bytes: the largest pack, as a form sends it
_MOST_FIELDS = 20_000


@dataclass(frozen=True)
class Request:
    """`languages` is the browser's Accept-Language. A `body` is a URL-encoded form."""

    method: str
    path: str
    query: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""
    languages: str = ""

    @cached_property
    def fields(self) -> list[tuple[str, str]]:
        """Raises ValueError if there are too many."""
        text = self.body.decode(errors="replace")
        return parse_qsl(text, keep_blank_values=True, max_num_fields=_MOST_FIELDS)

    @cached_property
    def form(self) -> dict[str, str]:
        return dict(self.fields)


@dataclass(frozen=True)
class Response:
    body: bytes
    headers: Mapping[str, str]
    status: int = 200


class Unconfirmed(Exception):
    """A click would lose something, and has done nothing until the user agrees."""

    def __init__(self, problem: Phrase) -> None:
        self.question = tr("{problem}. Go ahead?", problem=problem)


def unknown_command(name: str) -> InputError:
    problem = tr("there is no command `{name}`", name=name[:60])
    return wrong_input("usage", problem, tr("reload the page"))


def address(view: str, query: Mapping[str, object]) -> str:
    return f"/{view}?{urlencode(query)}".removesuffix("?")


def text(body: str, kind: str = "text/plain", status: int = 200) -> Response:
    headers = {"Content-Type": f"{kind}; charset=utf-8"}
    return Response(body.encode(errors="replace"), headers, status)


def page(html: str, status: int = 200) -> Response:
    return text(html, "text/html", status)


def data(value: object, status: int = 200) -> Response:
    return text(json.dumps(value), "application/json", status)


def redirect(view: str, query: Mapping[str, object]) -> Response:
    return see(address(view, query))


def see(location: str) -> Response:
    return Response(b"", {"Location": location}, 303)


def download(name: str, content: bytes) -> Response:
    headers = {
        "Content-Type": "application/octet-stream",
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}",
    }
    return Response(content, headers)


def upload(form: Mapping[str, str], field: str) -> tuple[str, bytes]:
    """The name and contents of a chosen file, which the page sends in Base64. Raises InputError."""
    name = form.get(f"{field}.name", "").replace("\\", "/").rpartition("/")[2]
    if form.get(f"{field}.size", "0") != "0" and not form.get(field):
        problem = tr("`{file}` is too large to open here", file=name[:80])
        raise wrong_input("too-large", problem, tr("choose a file of at most 29 MB"))
    try:
        if name:
            return name, base64.urlsafe_b64decode(form.get(field, ""))
    except ValueError:
        pass
    raise wrong_input("usage", tr("no file has arrived"), tr("choose a file, and try again"))
