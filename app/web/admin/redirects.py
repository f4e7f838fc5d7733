"""Where the dashboard's forms lead back to."""


def safe_redirect_path(then: str, otherwise: str) -> str:
    """Returns the redirect target. Only paths inside the dashboard are accepted, to prevent an open redirect."""
    return then if then.startswith("/admin") and then.isprintable() else otherwise
