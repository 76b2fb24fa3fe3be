"""In random worlds, no secret word reaches anybody who may not have it, and no write is made unasked."""

import os

import pytest

from tests.access.simulation.mutations import MUTATIONS, hunt, taken_out
from tests.access.simulation.play import simulate
from tests.access.simulation.themes import THEMES

slow = pytest.mark.slow


def played(*arguments):
    result = simulate(*arguments)
    assert (result.breach, result.hindrances) == ("", [])
    return result.counts


def test_secrets_reach_only_those_who_may_have_them(new_home):
    counts = played(0, "cards", 10, new_home)
    assert counts["secrets rightly given"] and counts["writes: approved"] and counts["cards with hidden arguments"]


@slow
def test_a_team_that_has_everything_keeps_its_secrets(each_database, new_home):
    url = os.environ.get("DB_POSTGRES_URL")
    counts = played(3 if url else 1, "everything", 60, new_home, url)
    wanted = ["lookups", "writes: approved", "runs shown to staff", "runs closed to staff", "follow-ups"]
    assert [what for what in wanted if not counts[what]] == []


@slow
@pytest.mark.parametrize("theme", ["versions", "closing", "rooms", "own history", "services", "links"])
def test_a_team_of_one_theme_keeps_its_secrets(new_home, theme):
    assert played(0, theme, 15, new_home)["secrets rightly given"]


@slow
@pytest.mark.parametrize(
    ("rule", "breach"),
    [
        ("the row filter", "prompt"),
        ("a label names its documents", "person"),
        ("a label names its specialists", "person"),
        ("a label names their versions", "person"),
        ("a bound result is private", "search"),
        ("a result is outside text", "write"),
        ("history passes on outside text", "write"),
        ("history passes on private text", "search"),
        ("closed answers leave the history", "prompt"),
        ("a closed run's cards", "person"),
        ("a user sees no arguments", "steps"),
        ("links in the stream", "link"),
        ("links in the answer", "link"),
    ],
)
def test_the_simulation_fails_without_a_rule(new_home, rule, breach):
    """The benchmark takes out every rule."""
    assert hunt(rule, 0, 100, new_home)[1].startswith(f"{breach}: ")


def test_every_mutation_finds_its_rule_and_puts_it_back():
    for name, (theme, owner, attribute, _) in MUTATIONS.items():
        rule = getattr(owner, attribute)
        with taken_out(name):
            assert getattr(owner, attribute) is not rule
        assert getattr(owner, attribute) is rule and theme in THEMES
