"""Clients for chat and embedding models, whether hosted by a provider or embedded in Deskhand.

Start reading at `chat.py`, which sends a request to any chat model. `providers` decides which provider the settings
mean, `sdks` builds its client, `request` adapts a request to the model, `replies` validates the reply, and `failures`
explains an error. `vision` knows which models take pictures. `embeddings.py` is the entry point for embedding models,
and `embedded/` runs local models.
"""
