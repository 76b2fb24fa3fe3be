"""The Slack channel, built on slack-sdk. Start with `app.py`, which talks to Slack; `blocks.py` formats messages."""
