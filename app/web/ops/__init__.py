"""Routes for operators: health checks and metrics."""
