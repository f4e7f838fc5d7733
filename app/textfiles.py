"""Decoding text files as editors and shells save them."""

import json


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark. Raises `UnicodeDecodeError`."""
    # JSON's encoding detection works for any text that begins with ASCII.
    return data.decode(json.detect_encoding(data))
