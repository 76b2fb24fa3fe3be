import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import lacking
from tests.server.console.visit import Visit

QUIET = ["background-networking", "component-update", "sync", "quic", "gpu", "software-rasterizer"]

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    """For one module only: while Playwright runs, it holds this thread's event loop, which async tests need."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        lacking("Chromium on PATH")
    with sync_playwright() as playwright:
        arguments = ["--no-first-run", *(f"--disable-{feature}" for feature in QUIET)]
        launched = playwright.chromium.launch(executable_path=chromium, args=arguments)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser, serve):
    """Call it with a server's client, to open its console as a new person. Their browser closes before the server."""
    visits = []
    with ExitStack() as stack:

        def open_console(http, where="", *, key=None, **options):
            context = stack.enter_context(browser.new_context(**{"reduced_motion": "reduce", **options}))
            visits.append(opened := Visit(context.new_page(), str(http.base_url)))
            opened.page.goto(f"{opened.origin}/{where}")
            if key:
                opened.sign_in(key)
            return opened

        yield open_console
    assert [fault for each in visits for fault in each.faults] == []
