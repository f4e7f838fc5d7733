"""Reads a Postgres URL as hosting providers give it. They write it for libpq, Prisma or node-postgres."""

import ssl
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

# These prefixes name options of other clients. asyncpg would pass them to the server, which refuses them.
_IGNORED = (
    *("channel_binding", "connect_timeout", "fallback_application_name", "gssencmode", "keepalives"),
    *("load_balance_hosts", "sslcompression", "sslsni", "tcp_user_timeout"),
    *("connection_limit", "pgbouncer", "pool_timeout", "socket_timeout", "statement_cache_size"),
    *("supa", "uselibpqcompat"),
)
_SSL_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable", "0": "disable"}


class PostgresUrl(NamedTuple):
    # What asyncpg reads by itself.
    dsn: str
    # For messages, without the password.
    location: str
    # Set where the DSN cannot express the TLS settings.
    tls: ssl.SSLContext | None
    schema: str | None


def parse(url: str) -> PostgresUrl:
    parts = urlsplit(url)
    options = {name: value for name, value in parse_qsl(parts.query) if not name.startswith(_IGNORED)}
    schema, tls = options.pop("schema", None), None
    if mode := options.pop("sslmode", options.pop("ssl", None)):
        options["sslmode"] = _SSL_MODES.get(mode.lower(), mode)
    if options.get("sslrootcert") == "system":
        # As in libpq, the system's authorities imply `verify-full`, since they certify anybody's own host.
        tls = ssl.create_default_context()
        if "sslcert" in options:
            tls.load_cert_chain(options["sslcert"], options.get("sslkey"), options.get("sslpassword"))
    return PostgresUrl(
        dsn=f"postgresql://{parts.netloc}{parts.path}?{urlencode(options)}",
        location=f"postgresql://{parts.netloc.rpartition('@')[2]}{parts.path}",
        tls=tls,
        schema=schema,
    )
