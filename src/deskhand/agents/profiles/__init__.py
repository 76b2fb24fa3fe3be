"""How a kind of model is prompted. The rules of the turn are outside this package, so they hold for every profile."""

from deskhand.agents.context import Turn
from deskhand.agents.profiles import small, standard
from deskhand.agents.profiles.base import Profile


def profile_of(turn: Turn, agent: str) -> Profile:
    if turn.agents.models[agent].small:
        return small
    return standard
