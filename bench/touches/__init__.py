"""How many touches the page's automatic moves save."""
