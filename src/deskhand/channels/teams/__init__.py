"""The Microsoft Teams channel, built on its SDK. Start with `app.py`; `cards.py` formats messages."""
