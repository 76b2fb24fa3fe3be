"""Profiles hold all that differs between kinds of model: how they are prompted, and how much they are given to read.

The rules of the turn are outside this package, so they hold for every profile. Start reading at `base.py`.
"""

from deskhand.agents.profiles.base import Profile
from deskhand.agents.profiles.small import SMALL
from deskhand.agents.profiles.standard import STANDARD
from deskhand.models.chat import ChatModel

PROFILES = {"standard": STANDARD, "small": SMALL}


def profile_of(model: ChatModel) -> Profile:
    return PROFILES[model.profile_name]
