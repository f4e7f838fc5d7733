"""What server processes share through the database."""
