"""The subcommands of `murano`, and their helpers."""


class CommandError(Exception):
    """A failure that the CLI prints as one line. The message gives the cause and what to do."""
