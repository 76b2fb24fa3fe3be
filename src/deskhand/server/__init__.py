"""The HTTP server: Deskhand's own API, other products' protocols, and the console.

Start with `app.py`, which puts the routes and middleware together. Every request passes `auth/guard.py` before it
reaches a route, and `serve.py` runs the process.
"""
