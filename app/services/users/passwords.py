"""Password rules and Argon2 hashing."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from app.domain.errors import Invalid
from app.services.tokens import new_token
from app.services.users.errors import AccountReason
from app.storage.users.name_keys import name_key

MIN_LENGTH = 8
MAX_LENGTH = 256

# Argon2id with OWASP's figures for 19 MiB.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
# Hash off the event loop, in few threads, so that a burst of sign-ins cannot take all cores or much memory.
_THREADS = ThreadPoolExecutor(2, thread_name_prefix="passwords")


async def hash_new(password: str, name: str) -> str:
    """Hashes a new password, or refuses it as too weak."""
    if len(password) < MIN_LENGTH:
        raise Invalid(AccountReason.PASSWORD_TOO_SHORT, fewest=MIN_LENGTH)
    if len(password) > MAX_LENGTH:
        raise Invalid(AccountReason.PASSWORD_TOO_LONG, most=MAX_LENGTH)
    return await asyncio.wrap_future(_THREADS.submit(_hash_unless_common, password, name))


async def verify(hashed: str | None, password: str) -> str | None:
    """Returns the hash to store if the password matches, rehashed if the Argon2 parameters changed; else None.

    Without a hash it fails, but takes just as long, so that timing does not reveal whether an account exists.
    """
    return await asyncio.wrap_future(_THREADS.submit(_verify, hashed, _encoded(password)))


def _hash_unless_common(password: str, name: str) -> str:
    if password.lower() in _common_passwords() or len(set(password)) < 3 or name_key(password) == name_key(name):
        raise Invalid(AccountReason.PASSWORD_TOO_COMMON)
    return _HASHER.hash(_encoded(password))


def _verify(hashed: str | None, password: bytes) -> str | None:
    decoy = _dummy_hash()
    try:
        _HASHER.verify(hashed or decoy, password)
    except (VerificationError, InvalidHashError):
        return None
    return _HASHER.hash(password) if hashed and _HASHER.check_needs_rehash(hashed) else hashed


def _encoded(password: str) -> bytes:
    # JSON can carry half a surrogate pair.
    return password.encode(errors="surrogatepass")


@cache
def _dummy_hash() -> str:
    return _HASHER.hash(new_token())


@cache
def _common_passwords() -> frozenset[str]:
    # Imported late: a server where nobody sets a password need not hold the lists.
    from zxcvbn.frequency_lists import FREQUENCY_LISTS

    return frozenset(each for each in FREQUENCY_LISTS["passwords"] if len(each) >= MIN_LENGTH)
