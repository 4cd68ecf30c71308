"""The daily deal: one secret deal for each UTC day, and a table of first tries at it."""
