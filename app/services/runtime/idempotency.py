"""Lets one of several identical requests act, in any process, and gives its response to the others."""

import asyncio
import hmac
import os
import time
import zlib
from datetime import timedelta

from app.deferred import aead
from app.domain.errors import Conflict, Reason, translatable
from app.services.runtime.context import AppContext
from app.storage.runtime import submissions

KEPT_FOR = timedelta(hours=1)
MAX_WAIT_SECONDS = 15
_POLL_SECONDS = 0.05
_NONCE_BYTES = 12


class IdempotencyReason(Reason):
    OUTCOME_UNKNOWN = translatable(
        "This was sent before, and has no answer yet. Reload the page to see whether it worked."
    )


class Submission:
    """One request with its idempotency key.

    A response may hold a session token or a private link. So it is encrypted with a secret made from the key and the
    request, neither of which is stored.
    """

    def __init__(self, ctx: AppContext, key: bytes, request: bytes) -> None:
        self._ctx = ctx
        secret = hmac.digest(key, request, "sha256")
        self._id = hmac.digest(secret, b"id", "sha256").hex()
        self._cipher = aead.AESGCM(hmac.digest(secret, b"response", "sha256"))

    async def claim(self) -> bytes | None:
        """Returns the response to an identical request, waiting for it if need be.

        None means that this request is the first: the caller handles it, and then calls `complete` or `release`.
        """
        give_up_at = time.monotonic() + MAX_WAIT_SECONDS
        while not await self._insert():
            while (found := await self._find()) is not None:
                if found.response is not None:
                    nonce, encrypted = found.response[:_NONCE_BYTES], found.response[_NONCE_BYTES:]
                    return zlib.decompress(self._cipher.decrypt(nonce, encrypted, None))
                # The first request's process may have died after acting, so its claim is never taken over.
                if time.monotonic() >= give_up_at:
                    raise Conflict(IdempotencyReason.OUTCOME_UNKNOWN)
                await asyncio.sleep(_POLL_SECONDS)
        return None

    async def complete(self, response: bytes) -> None:
        nonce = os.urandom(_NONCE_BYTES)
        encrypted = nonce + self._cipher.encrypt(nonce, zlib.compress(response), None)
        async with self._ctx.database.write() as connection:
            await submissions.set_response(connection, self._id, encrypted)

    async def release(self) -> None:
        """Forgets a request that was refused, so that it can be tried again."""
        async with self._ctx.database.write() as connection:
            await submissions.remove(connection, self._id)

    async def _insert(self) -> bool:
        database, now = self._ctx.database, self._ctx.now()
        async with database.write() as connection:
            await submissions.delete_expired(connection, now)
            return await submissions.insert(database, connection, self._id, now + KEPT_FOR)

    async def _find(self) -> submissions.StoredSubmission | None:
        async with self._ctx.database.read() as connection:
            return await submissions.find(connection, self._id)
