"""Copying all that a store holds to a file, and from the file to another store."""
