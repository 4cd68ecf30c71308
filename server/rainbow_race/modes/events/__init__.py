"""Events: a few rounds for a crowd, each raced in heats that share one deal."""
