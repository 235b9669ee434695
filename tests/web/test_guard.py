import os
import re
import tarfile
from pathlib import Path

import httpx
import pytest
from fastapi import HTTPException

from streamproc.settings import web as settings
from streamproc.web.access import Access
from tests.support import run
from tests.web.serving import PASSWORD, TOKEN, serving


def test_no_route_answers_without_a_login(indexed, visitor):
    routes = [(method, path) for path, methods in visitor.app.openapi()["paths"].items() for method in methods]
    pages = "/ /person /groups/1 /sources/1 /appearances/1 /suggestions /live /docs /openapi.json".split()
    assert len(routes) > 30
    for method, path in [*routes, *(("get", page) for page in pages)]:
        answer = visitor.request(method, re.sub(r"\{\w+\}", "1", path))
        assert (answer.status_code, "Grace" in answer.text) == (401, False), path
    assert visitor.get("/health", headers={"Host": "any.name"}).text == "ok"


def test_a_link_with_a_token_keeps_the_rest_of_its_query(visitor):
    assert visitor.get(f"/person?name=Ada+L&token={TOKEN}").headers["location"] == "/person?name=Ada+L"


def test_the_link_logs_in_until_logging_out(visitor):
    answer = visitor.get(f"/?token={visitor.app.state.access.link_token}")
    assert (answer.status_code, answer.headers["location"]) == (303, "/")
    assert "HttpOnly" in answer.headers["set-cookie"]
    assert visitor.get("/api/people").status_code == 200
    cookie = answer.headers["set-cookie"].partition(";")[0]
    visitor.post("/logout")
    assert visitor.get("/api/people", headers={"Cookie": cookie}).status_code == 401


@pytest.mark.parametrize(
    ("then", "expected"),
    [("/live?a=1", "/live?a=1"), ("//other.example", "/"), ("/\\other.example", "/"), ("http://other.example", "/")],
)
def test_the_form_takes_the_password_and_stays_on_this_site(visitor, then, expected):
    assert visitor.post("/login", data={"secret": "wrong", "then": then}).status_code == 401
    answer = visitor.post("/login", data={"secret": PASSWORD, "then": then}, headers={"X-Forwarded-Proto": "https"})
    assert answer.headers["location"] == expected
    assert "Secure" in answer.headers["set-cookie"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8420"}, 200),
        ({"Host": "[::1]:8420"}, 200),
        ({"Host": "faces.example.org", "Origin": "https://faces.example.org"}, 200),
        ({"Origin": "https://faces.example.org", "Sec-Fetch-Site": "same-origin"}, 200),  # a proxy changed Host
        ({"Host": "other.example:8420"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Origin": "http://127.0.0.1:9000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "image"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 403),
        ({"Authorization": "Bearer "}, 401),
        ({"Authorization": "Bearer wröng".encode()}, 401),
    ],
)
def test_hosts_and_origins(client, headers, status):
    assert client.get("/api/people", headers=headers).status_code == status


def test_a_link_from_another_site_opens_a_page_but_no_frame_does(client):
    assert client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}).status_code == 200
    assert client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"}).status_code == 403


def test_bodies_over_the_limits_are_refused(client, monkeypatch):
    monkeypatch.setattr(settings, "MAX_UPLOAD_BYTES", 1_000_000)
    answer = client.post("/api/photos/faces", files={"photo": bytes(1_000_001)})
    assert (answer.status_code, "limit of 1 MB" in answer.text) == (413, True)
    chunked = client.post("/api/undo", content=iter([b" " * 200_000] * 2))
    assert (chunked.status_code, "over the limit of" in chunked.json()["detail"]) == (413, True)


def test_guessing_is_slowed_and_the_printed_link_and_sessions_expire():
    now = [0]
    access = Access(TOKEN, None, lambda: now[0])
    session = access.open_session()
    assert not any(access.accepts("guess", "them") for _ in range(settings.WRONG_TRIES))
    with pytest.raises(HTTPException, match="429"):
        access.accepts(TOKEN, "them")
    assert access.accepts(access.link_token, "us")
    now[0] = settings.LINK_S
    assert access.accepts(TOKEN, "them") and access.has_session(session)
    assert not access.accepts(access.link_token, "us")
    now[0] = settings.SESSION_S
    assert not access.has_session(session)


def test_serve_takes_its_token_from_the_environment_and_never_prints_it(tmp_path):
    (tmp_path / "web.yaml").write_text("web:\n  allowed_hosts: [faces.example.org]\n")
    environment = os.environ | {"STREAMPROC_TOKEN": TOKEN, "FASTAPI_OTEL_AUTO_CONFIGURE": "true"}
    with serving("--config", tmp_path / "web.yaml", env=environment) as server:
        headers = {"Authorization": f"Bearer {TOKEN}", "Host": "faces.example.org"}
        with httpx.Client(base_url=server.address, trust_env=False, timeout=60) as client:
            assert client.get("/api/people", headers=headers).json() == {"items": [], "total": 0}
            assert client.get(server.link).status_code == client.get(f"/?token={TOKEN}").status_code == 303
        assert "Change --host or --port" in run("serve", "--port", server.address.split(":")[2], status=1).stderr
    assert server.returncode == 0
    assert TOKEN not in server.link + server.messages


def test_serve_says_that_it_groups_an_old_library_and_does_so_once(tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "library/formats/1.tar.xz") as archive:
        archive.extractall(tmp_path / "old", filter="data")
    for is_first in (True, False):
        with serving("--data", tmp_path / "old/library") as server:
            pass
        assert ("Grouping the unknown faces" in server.messages) == is_first


def test_fastapis_telemetry_is_off_whatever_the_environment_says(monkeypatch, request):
    monkeypatch.setenv("FASTAPI_OTEL_AUTO_CONFIGURE", "true")
    app = request.getfixturevalue("client").app
    assert not any(app._telemetry.values())
