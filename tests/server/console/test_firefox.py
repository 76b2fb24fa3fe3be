"""Through Selenium, since Playwright drives only its own build of Firefox."""

import shutil

import pytest
from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService, Keys

from tests.conftest import lacking, specialists, write
from tests.loopback import eventually
from tests.scripted import hand_to, use
from tests.server.console.visit import make_key
from tests.server.test_previews import leaflet

pytestmark = pytest.mark.slow


@pytest.fixture
def firefox():
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        lacking("Firefox and geckodriver on PATH")
    options = FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # So it contacts nothing but loopback.
    options.set_preference("network.proxy.type", 0)
    with Firefox(options, FirefoxService(driver)) as browser:
        browser.implicitly_wait(20)
        yield browser


def test_the_main_path_of_a_chat(serve, model, firefox):
    def block(card: int) -> str:
        """Block a card."""
        return "Blocked."

    def find(selector):
        return firefox.find_element("css selector", selector)

    write("docs/fees.pdf", leaflet())
    model.supervisor = hand_to("a", "replacement fee")
    model.specialist = [use("block", card=12345678901234567891), r"The fee is **50,000** dong [1], or \(x^y\)."]
    http = serve(specialists=specialists(a={"documents": "docs", "functions": [block], "approve": "block"}))
    key = make_key("an")
    firefox.get(str(http.base_url))
    find("[type=password]").send_keys(key, Keys.ENTER)
    find(".composer textarea").send_keys("Phí là bao nhiêu?", Keys.ENTER)
    assert find(".approval dd").text == "12345678901234567891"
    find(".decision:enabled .primary").click()
    assert find("[data-status=completed] .answer-bar .badge").text == "Checked against its sources"
    firefox.refresh()
    assert (find(".question").text, find(".final strong").text) == ("Phí là bao nhiêu?", "50,000")
    assert find("msup > :last-child").rect["y"] < find("msup > :first-child").rect["y"]
    find(".source").click()
    eventually(lambda: find(".pdf-page img").get_property("naturalWidth") == 1600)
