"""The HTML pages and their sockets."""
