"""What one server process shares: the context, caches, the commit, connections, limits and jobs."""
