"""Slack, through slack-sdk."""
