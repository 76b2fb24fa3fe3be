"""A self-hosted team of AI agents that checks each answer against its evidence."""
