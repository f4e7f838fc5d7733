"""Use cases: each loads state, calls the domain, commits, and then publishes the change."""
