"""A simulation in which secret words must reach nobody who may not have them, and no write may be made unasked.

`world.py` makes up a team, its people and their secrets by the odds in `themes.py`, and `stage.py` serves them.
`parrot.py` is a model that repeats all that it reads. `play.py` asks questions, changes rights, and shows all that
anybody gets to `oracle.py`, which judges it without Deskhand's code. `mutations.py` takes the rules of the policy out.
"""
