"""Redis: keys, scripts and transactions. It holds no rule of the game."""
