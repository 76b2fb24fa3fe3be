"""Authentication: who a request comes from, and whether it is let in.

Start with `guard.py`, the middleware. It uses `access.py` for API keys, `oidc.py` for an issuer's tokens, and
`visitors.py` for the widget's tokens.
"""
