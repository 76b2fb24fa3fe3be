"""Text stays text, and the interface speaks three languages."""

import re

import pytest
from playwright.sync_api import expect

from deskhand.core.evidence import Evidence
from deskhand.server.routes.console import STATIC
from tests.conftest import specialists, write
from tests.scripted import hand_to, use
from tests.server.console.visit import make_key

pytestmark = pytest.mark.slow


def test_latex_entities_and_every_kind_of_link_are_rendered(serve, model, visit):
    def look() -> str:
        """Look it up."""
        return "The halves are 48 and 2. See https://a.test/Hà_Nội and https://a.test/guide."

    answer = "__Half__ &amp; half is \\(\\frac{48}{2}\\) [1]: https://a.test/Hà_Nội, [guide][g].\n\n[g]: https://a.test/guide"
    model.supervisor, model.specialist = hand_to("a"), [use("look"), answer]
    an = visit(serve(specialists=specialists(a={"functions": [look]})))
    an.ask()
    expect(an.answer.locator(".final")).to_have_text("Half & half is 4821: https://a.test/Hà_Nội, guide.")
    expect(an.answer.locator(".final strong")).to_have_text("Half")
    links = an.answer.locator(".final a").evaluate_all("all => all.map(a => decodeURI(a.href))")
    assert links == ["https://a.test/Hà_Nội", "https://a.test/guide"]
    above, below = (number.bounding_box() for number in an.answer.locator("mfrac mn").all())
    assert above["y"] + above["height"] / 2 < below["y"]
    an.audit()
    an.button("48: Found in source 1").press("Enter")
    expect(an.panel.locator("mark.found")).to_have_text("48")
    an.button("Close").click()
    an.answer.locator("mn").first.click()
    expect(an.panel.locator("mark.found")).to_have_text("48")


def test_an_answer_that_cannot_be_rendered_shows_as_it_was_written(serve, model, visit):
    model.supervisor = "**Hello.**"
    an = visit(serve())
    an.page.route("**/markdown", lambda route: route.abort())
    an.ask()
    expect(an.answer.locator(".final")).to_have_text("**Hello.**")


def test_a_user_sees_a_query_s_values_as_they_are_and_is_told_that_the_query_is_hidden(serve, model, visit):
    values = ["__init__", "A*B*C", "a|b \\n `c`"]
    write("names.csv", "\n".join(["name,kind", *(f"{value},x" for value in values)]))
    model.supervisor = hand_to("a")
    model.specialist = [use("run_sql", sql="SELECT name FROM names"), "**Names**: __init__ and A*B*C [1]."]
    an = visit(serve(specialists=specialists(a={"sql": "names.csv"})), key=make_key("an"))
    an.ask()
    expect(an.answer.locator(".final")).to_have_text("Names: __init__ and A*B*C1.")
    an.answer.locator(".source").click()
    expect(an.panel.get_by_role("cell")).to_have_text(values)
    expect(an.panel).to_contain_text("This team does not show its queries.")


def test_markup_from_anyone_stays_text_and_no_image_is_loaded(serve, model, visit):
    markup = "<img src=/seen onerror=seen()><script>seen()</script>"
    picture = f"{model.url}/seen.png"
    write("docs/<i>fees.txt", f"The fee is waived. {markup} ![logo](/seen) {picture}")
    model.supervisor = hand_to("a", f"fee {markup}")
    model.specialist = f"It is waived [1]. {markup} ![logo]({picture})"
    an = visit(serve(name=markup, specialists=specialists(a={"documents": "docs", "examples": [markup]})))
    an.button(markup).click()
    an.wait_until("completed")
    for place in (".brand", ".threads a", ".question", ".final"):
        expect(an.page.locator(place)).to_contain_text(markup)
    expect(an.answer.get_by_role("link", name="logo")).to_have_attribute("href", picture)
    an.answer.locator(".prose .cite").click()
    expect(an.panel).to_contain_text(f"{markup} ![logo](/seen)")
    expect(an.panel).to_contain_text("<i>fees.txt")
    an.page.get_by_role("button", name="How it was made").click()
    expect(an.panel.locator("pre").first).to_have_text(f"fee {markup}")
    expect(an.page.locator("#app :is(script, i, img:not([src='console/icon.svg']))")).to_have_count(0)
    assert all(request.url.startswith(an.origin) and "seen" not in request.url for request in an.requests)


def test_a_source_leads_to_its_page_only_if_that_is_on_the_web(serve, model, visit):
    def look() -> list[Evidence]:
        """Look it up."""
        return [Evidence(kind="web", text="Open.", location=place) for place in ("https://a.test/", "javascript:b()")]

    model.supervisor, model.specialist = hand_to("a"), [use("look"), "It is open [1][2]."]
    an = visit(serve(specialists=specialists(a={"functions": [look]})))
    an.ask()
    an.answer.locator(".source").first.click()
    expect(an.panel.get_by_role("link", name="Open the page")).to_have_attribute("href", "https://a.test/")
    an.answer.locator(".source").last.click()
    expect(an.panel).to_contain_text("javascript:b()")
    expect(an.panel.get_by_role("link")).to_have_count(0)


def test_the_language_follows_the_browser_and_choices_are_remembered(serve, visit):
    page = visit(serve(), locale="vi-VN").page
    expect(page.get_by_role("heading")).to_have_text("Bạn muốn biết điều gì?")
    page.get_by_label("Giao diện").select_option("dark")
    page.get_by_label("Ngôn ngữ").select_option("zh")
    expect(page.get_by_role("heading")).to_have_text("想了解些什么？")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_each_language_has_exactly_the_texts_in_use():
    used = {text for file in STATIC.rglob("*.js") for text in re.findall(r'\bt\(\s*"(.+?)"', file.read_text("utf-8"))}
    for code in ("vi", "zh"):
        table = dict(re.findall(r'"(.+?)":\s+"(.+)",', (STATIC / f"languages/{code}.js").read_text("utf-8")))
        assert set(table) == used
        for english, translated in table.items():
            assert set(re.findall(r"{\w+}", english)) == set(re.findall(r"{\w+}", translated)), english
