"""The pages that people use, and their sockets."""
