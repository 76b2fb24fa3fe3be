"""One turn: the supervisor, its specialists and the check."""
