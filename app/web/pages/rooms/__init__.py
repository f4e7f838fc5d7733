"""The pages for finding, creating and joining rooms."""
