"""One person at the console, and the things that several tests have them do."""

from contextlib import closing

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from deskhand.config.settings import Settings
from deskhand.store import keys
from deskhand.store.migrate import open_database

PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}


def make_key(name, role="user", groups=()):
    with closing(open_database(Settings.load())) as database, database.transaction(write=True) as connection:
        return keys.create(connection, keys.Key(name=name, role=role, realm="users", groups=groups))


class Visit:
    """An uncaught error, or anything that the content security policy had to stop, is one of its `faults`."""

    def __init__(self, page, origin):
        self.page, self.origin, self.faults, self.requests = page, origin.rstrip("/"), [], []
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        page.on("request", lambda request: self.requests.append(request))
        self.box = page.get_by_role("textbox", name="Ask a question")
        self.answer = page.locator(".answer").last
        self.panel = page.locator(".panel")

    def another_tab(self):
        """At the same address. Its faults are this one's."""
        other = Visit(self.page.context.new_page(), self.origin)
        other.faults = self.faults
        other.page.goto(self.page.url)
        return other

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def go(self, name):
        self.page.get_by_role("link", name=name).first.click()

    def sign_in(self, key):
        self.page.get_by_label("Access key").fill(key)
        self.button("Sign in").click()

    def ask(self, question="Well?", until="completed"):
        turns = self.page.locator(".turn")
        self.box.fill(question)
        before = turns.count()
        self.box.press("Enter")
        expect(turns).to_have_count(before + 1)
        self.wait_until(until)

    def wait_until(self, status):
        expect(self.answer).to_have_attribute("data-status", status)

    def audit(self):
        """axe-core finds no violation of any weight, and nothing is wider than the screen."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        found = self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then(r => r.violations)")
        violations = [(each["id"], node["html"], node["failureSummary"]) for each in found for node in each["nodes"]]
        assert not violations, violations
        scrollers = self.page.locator("html, .conversation, .page, .panel-body")
        assert (
            scrollers.evaluate_all("all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.className)") == []
        )
