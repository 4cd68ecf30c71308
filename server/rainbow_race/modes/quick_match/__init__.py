"""Quick match: a queue that pairs players of like rating for one rated race."""
