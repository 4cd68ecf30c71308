"""Recorded matches: a rated race against a run that another visitor made earlier."""
