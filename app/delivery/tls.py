"""Which certificates are trusted."""

import ssl

import httpx


def client_context() -> ssl.SSLContext:
    """httpx's authorities, which Python lacks on some systems, and the system's own. `SSL_CERT_FILE` is honoured."""
    context = httpx.create_ssl_context()
    context.load_default_certs()
    return context


def is_tls_error(error: BaseException | None) -> bool:
    while error is not None and not isinstance(error, ssl.SSLError):
        error = error.__cause__ or error.__context__
    return error is not None and not isinstance(error, ssl.SSLWantReadError)
