"""`permissions: mirror`: turn a service's own permissions into the `readers` of its documents.

Start with `mirror.py`, which holds what the services share. Each of the other modules reads one service's permissions.
"""
