"""What each `murano` command does."""


class CommandError(Exception):
    """Its text is the one line that the operator sees: the cause, and what to do."""
