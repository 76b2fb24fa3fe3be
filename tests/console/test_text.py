"""Text stays text, and the interface speaks three languages."""

import re

import pytest
from playwright.sync_api import expect

from deskhand.evidence import Evidence
from deskhand.server.routes.console import STATIC
from tests.conftest import specialists, write
from tests.scripted import hand_to, use

pytestmark = pytest.mark.slow

RENDER = """async (texts) => {
  const { markdown } = await import("./console/lib/markdown.js");
  return texts.map((text) => markdown(text, (id) => `(${id})`).innerHTML.replace(/ (title|target|rel|tabindex|role|aria-label)="[^"]*"/g, ""));
}"""  # noqa: E501

MARKDOWN = {
    "a\r\nb\n\nc": "<p>a<br>b</p><p>c</p>",
    "**a *b*** _c_ ~~d~~ `*e*`": "<p><strong>a <em>b</em></strong> <em>c</em> <s>d</s> <code>*e*</code></p>",
    "利率是**5.5%**。": "<p>利率是<strong>5.5%</strong>。</p>",
    r"2 * 3 * 4, 2*3*4, a_b_c, \*d\*": "<p>2 * 3 * 4, 2*3*4, a_b_c, *d*</p>",
    "Yes [1][2](really), `rows[3]`": "<p>Yes(1)(2)(really), <code>rows[3]</code></p>",
    "## T\n> q\n\n---": "<h3>T</h3><blockquote><p>q</p></blockquote><hr>",
    "- a\n  - b\n\n- c\nd": "<ul><li><p>a</p><ul><li><p>b</p></li></ul></li><li><p>c</p></li></ul><p>d</p>",
    "3. a\n5. b": '<ol><li value="3"><p>a</p></li><li value="5"><p>b</p></li></ol>',
    "2024. A good year": "<p>2024. A good year</p>",
    "```py\nif a[1] <b:\n\n  **c**": "<pre><code>if a[1] &lt;b:\n\n  **c**</code></pre>",
    "a | b\n--|--\nx\\|y | 1,200 | extra": (
        '<div class="scroller"><table><thead><tr><th>a</th><th class="end">b</th></tr></thead>'
        '<tbody><tr><td>x|y</td><td class="end">1,200</td><td>extra</td></tr></tbody></table></div>'
    ),
    "(https://a.test/b_(c)).": '<p>(<a href="https://a.test/b_(c)">https://a.test/b_(c)</a>).</p>',
    "见https://a.test/x。": '<p>见<a href="https://a.test/x">https://a.test/x</a>。</p>',
    "[a](javascript:b()) [c](/threads)": "<p>[a](javascript:b()) [c](/threads)</p>",
    ">" * 5000: "<blockquote>" * 8 + f"<p>{'&gt;' * 4992}</p>" + "</blockquote>" * 8,
}


def test_markdown(serve, visit):
    rendered = visit(serve()).page.evaluate(RENDER, list(MARKDOWN))
    assert dict(zip(MARKDOWN, rendered, strict=True)) == MARKDOWN


def test_markup_from_anyone_stays_text_and_no_image_is_loaded(serve, model, visit):
    markup = "<img src=/seen onerror=seen()><script>seen()</script>"
    write("docs/<i>fees.txt", f"The fee is waived. {markup} ![logo](/seen)")
    picture = f"{model.url}/seen.png"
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
