"""Operating a server: start-up, shutdown, health checks, metrics and backups."""
