"""What the operator configures: the settings, the team file, and the logs and traces that the settings turn on.

Start with `team.py`, which declares the team file's keys, and `settings.py`, which declares the settings.
`team_file.py` finds and reads the file. The string under each field is its entry in docs/reference, so run
`python docs/generate.py` after changing one.
"""
