from deskhand.core.text import redact


def test_a_secret_that_is_an_ordinary_word_is_hidden_only_where_it_is_given_as_one(monkeypatch):
    monkeypatch.setattr("deskhand.core.text._secrets", {"password", "k3y-0123456789"})
    assert redact("Reset your password at the desk.") == "Reset your password at the desk."
    assert redact("password=password, a://me:password@db, k3y-0123456789") == "password=***, a://me:***@db, ***"
