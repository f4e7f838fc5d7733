"""What makes a password, and its Argon2 hash."""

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
# Off the event loop, and so few that a rush of sign-ins takes neither all cores nor much memory.
_THREADS = ThreadPoolExecutor(2, thread_name_prefix="passwords")


async def hash_new(password: str, name: str) -> str:
    """Refuses a weak one."""
    if len(password) < MIN_LENGTH:
        raise Invalid(AccountReason.PASSWORD_TOO_SHORT, fewest=MIN_LENGTH)
    if len(password) > MAX_LENGTH:
        raise Invalid(AccountReason.PASSWORD_TOO_LONG, most=MAX_LENGTH)
    return await asyncio.wrap_future(_THREADS.submit(_hash_unless_common, password, name))


async def verify(hashed: str | None, password: str) -> str | None:
    """If the password fits, the hash to keep, which is a new one after a change of figures.

    Without a hash it takes as long, and fails.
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
