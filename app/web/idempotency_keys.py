"""Puts an idempotency key into every form of a page, and takes it out of a posted form."""

import re

from app.services.tokens import new_token

KEY_FIELD = "idempotency_key"
KEY_HEADER = "idempotency-key"

_POST_FORM = re.compile(r'<form\b[^>]*\bmethod="post".*?(?=</form>)', re.DOTALL)
_URLENCODED_KEY = re.compile(rb"(?:^|&)%b=([\w-]*)(?=&|\Z)" % KEY_FIELD.encode())
_MULTIPART_KEY = re.compile(rb'; name="%b"\r\n\r\n([\w-]*)\r\n' % KEY_FIELD.encode())


def add_keys(page: str) -> str:
    """For browsers without scripts. With scripts, `idempotency.js` sets the field, in pushed forms too."""
    field = f'<input type="hidden" name="{KEY_FIELD}" value="{new_token()}">'
    return _POST_FORM.sub(lambda form: form[0] + field, page)


def split_key(content_type: str, body: bytes) -> tuple[bytes, bytes]:
    """Returns the form's key, which may be empty, and the body for the route.

    The key is cut from a plain form, because some routes read all its fields.
    """
    if content_type.startswith("application/x-www-form-urlencoded") and (found := _URLENCODED_KEY.search(body)):
        return found[1], body[: found.start()] + body[found.end() :]
    if content_type.startswith("multipart/form-data") and (found := _MULTIPART_KEY.search(body)):
        return found[1], body
    return b"", body
