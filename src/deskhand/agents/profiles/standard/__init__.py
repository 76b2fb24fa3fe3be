"""The profile for models that can call tools: one conversation for each agent, and a validator of its own.

`replying.py` asks an agent for its next move. `transcript.py` writes its work as a conversation, and `notes.py` makes
room in that when it grows too long. `grading.py` is the validator.
"""

from deskhand.agents.profiles.base import Profile
from deskhand.agents.profiles.standard.grading import grade
from deskhand.agents.profiles.standard.replying import reply

STANDARD = Profile(reply, grade)
