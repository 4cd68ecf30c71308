"""Players: who they are, their profiles and ratings, and renaming or deleting them."""
