"""The server. This package is private: programs use the command line and the JSON API."""
