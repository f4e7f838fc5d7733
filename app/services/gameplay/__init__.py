"""What happens at a table, and to its game."""
