"""What a team's owner does besides asking: review runs, close gaps, report usage, check health, and rename things.

Each module is one such job, and serves both the routes and the commands. Start reading at `gaps.py`.
"""
