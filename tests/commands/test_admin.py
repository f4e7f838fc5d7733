import io
import re

import pytest

from app.services.admin import audit
from app.services.users import accounts, password_resets
from app.settings import Settings
from tests.support.accounts import PASSWORD, beside


@pytest.fixture
def piped(monkeypatch):
    return lambda data: monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))


def test_an_admin_is_made_in_a_new_database_and_can_get_a_reset_link(murano, piped, tmp_path):
    settings = Settings(data_dir=tmp_path / "data")
    piped(f" {PASSWORD} \r\n".encode())
    assert murano("admin", "create", "Ada", "--password-stdin").failure is None
    ada = beside(settings, lambda ctx: accounts.sign_in(ctx, "Ada", f" {PASSWORD} ", "")).user
    assert ada.admin

    link = murano("admin", "reset-link", "ada", base_url="https://murano.example.org").output
    token = re.fullmatch(r"https://murano\.example\.org/reset/(\w+)\n", link)[1]
    assert beside(settings, lambda ctx: password_resets.owner_of(ctx, token)) == ada

    piped(PASSWORD.encode())
    assert "An account has this name" in murano("admin", "create", "ADA", "--password-stdin").failure
    assert "no account named “Ben”" in murano("admin", "reset-link", "Ben").failure
    deeds = [each.entry for each in beside(settings, lambda ctx: audit.page(ctx, {})).items]
    assert [(each.action, each.admin_id, each.user_id) for each in deeds] == [
        ("reset_link_made", None, ada.id),
        ("role_granted", None, ada.id),
    ]


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (b"", ["--password-stdin"], "at least 8 characters"),
        (b"\xff" * 9, ["--password-stdin"], "UTF-8"),
        (PASSWORD.encode(), [], "--password-stdin"),
    ],
)
def test_there_is_no_admin_without_a_password(murano, piped, data, options, cause):
    piped(data)
    assert cause in murano("admin", "create", "Ada", *options).failure
