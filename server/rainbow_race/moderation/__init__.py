"""Reports of names, and what the operator can see and do."""
