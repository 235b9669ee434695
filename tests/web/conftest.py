import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright

from streamproc.web.access import Access
from streamproc.web.app import create_app
from tests.programs import program
from tests.web.serving import PASSWORD, TOKEN


@pytest.fixture
def visitor(library):
    """A client that has not logged in."""
    app = create_app(library, Access(TOKEN, PASSWORD), ["faces.example.org"])
    with TestClient(app, "http://127.0.0.1:8420", follow_redirects=False) as client:
        yield client


@pytest.fixture
def client(visitor):
    visitor.headers["Authorization"] = f"Bearer {TOKEN}"
    return visitor


@pytest.fixture(scope="module")
def browser():
    # No name resolves, so the browser itself reaches nothing but the test's own servers.
    flags = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=flags)


@pytest.fixture
def page(browser):
    """Fails the test if a script fails, breaks the content policy, or asks another host for anything."""
    expect.set_options(timeout=90_000)
    wrong = []
    with browser.new_context() as context:
        context.set_default_timeout(90_000)
        page = context.new_page()
        page.on("pageerror", wrong.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and wrong.append(message.text))
        page.on("request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "data:")) or wrong.append(sent.url))
        yield page
    assert not wrong
