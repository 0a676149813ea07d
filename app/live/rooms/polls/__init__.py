"""Polls: a presenter asks, and the followers answer."""
