"""Searches for deals, hints and reviews, run in child processes."""
