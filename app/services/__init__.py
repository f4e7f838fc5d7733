"""Use cases: each loads, calls the domain, commits, and then tells."""
