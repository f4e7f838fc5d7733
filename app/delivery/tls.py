"""TLS settings for outgoing connections."""

import ssl

from app.deferred import httpx


def client_context() -> ssl.SSLContext:
    """Trusts httpx's CA bundle and the system's store, which is empty on some systems. Honours `SSL_CERT_FILE`."""
    context = httpx.create_ssl_context()
    context.load_default_certs()
    return context


def is_tls_error(error: BaseException | None) -> bool:
    while error is not None and not isinstance(error, ssl.SSLError):
        error = error.__cause__ or error.__context__
    return error is not None and not isinstance(error, ssl.SSLWantReadError)
