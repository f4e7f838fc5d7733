"""Ids that cannot be guessed, and tokens, which are stored only as hashes."""

import base64
import hashlib
import re
import secrets

_ID = re.compile(r"[a-z2-7]{16}")
_TOKEN = re.compile(r"[a-z2-7]{32}")


def _random_text(size: int) -> str:
    # Letters and digits only: chat apps cut a link that ends in a dash.
    return base64.b32encode(secrets.token_bytes(size)).decode().lower()


def new_id() -> str:
    return _random_text(10)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def new_token() -> str:
    return _random_text(20)


def is_token(text: str) -> bool:
    return _TOKEN.fullmatch(text) is not None


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
