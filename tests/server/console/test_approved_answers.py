import pytest
from playwright.sync_api import expect

from tests.conftest import specialists

pytestmark = pytest.mark.slow

PUBLIC = "Also for the public, in the widget"


def test_an_answer_is_opened_to_the_public_by_a_tick(serve, visit):
    widget = {"origins": ["https://shop.example"], "specialists": ["a"]}
    admin = visit(http := serve(specialists=specialists(a={}, b={}), channels={"widget": widget}), "#/gaps")
    admin.page.get_by_text("Approved answers").click()
    admin.button("Write an answer").click()
    admin.page.get_by_label("Question").fill("Is there parking?")
    admin.page.get_by_role("textbox", name="Answer").fill("Yes.")
    expect(admin.page.get_by_label(PUBLIC)).not_to_be_checked()
    admin.page.get_by_label(PUBLIC).check()
    admin.audit()
    admin.button("Save").click()
    expect(admin.page.locator(".record")).to_contain_text(PUBLIC)
    assert [answer["public"] for answer in http.get("/team/answers").json()["answers"]] == [True]
    admin.button("Edit Is there parking?").click()
    expect(admin.page.get_by_label(PUBLIC)).to_be_checked()
