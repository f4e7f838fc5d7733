"""What all tests share: Postgres and Chromium where the machine has them, and a plain word when it has not."""

import compileall
import os
import sys

import pytest
from xdist.scheduler import LoadFileScheduling

from app import gc_tuning
from app.settings import Settings
from tests.support.chromium import find_chromium
from tests.support.pgbouncer import find_pgbouncer
from tests.support.postfix import find_postfix
from tests.support.postgres import find_postgres, temporary_postgres
from tests.support.webdrivers import find_firefox, find_webkit

# BLAS threads spin while they wait for each other, which on a busy machine makes fitting a network take minutes.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

NO_POSTGRES = "Postgres was not found"
NO_CHROMIUM = "Chromium was not found"
NO_PGBOUNCER = "PgBouncer was not found"
NO_POSTFIX = "Postfix was not found, or cannot be started"
NO_FIREFOX = "Firefox or geckodriver was not found"
NO_WEBKIT = "WebKitGTK, its driver or Xvfb was not found"
REMEDIES = {
    NO_FIREFOX: "Install both (Debian: apt install firefox-esr; conda-forge has geckodriver).",
    NO_WEBKIT: "Install them (Debian, Ubuntu: apt install webkit2gtk-driver xvfb).",
    NO_POSTFIX: "Install it (Debian, Ubuntu: apt install postfix), and run as root or with sudo.",
    NO_PGBOUNCER: "Install it (Debian, Ubuntu: apt install pgbouncer).",
    NO_POSTGRES: "Install it (Debian, Ubuntu: apt install postgresql), or put its initdb on the PATH.",
    NO_CHROMIUM: "Install Chromium or Chrome (Debian: apt install chromium), or set CHROMIUM to the program.",
}


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run every test, at full length and on both databases")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    # Otherwise each full garbage collection, and each worker's exit, walks all the modules and tests.
    with gc_tuning.long_lived():
        return (yield)


def pytest_ignore_collect(collection_path, config):
    # Its only test is slow, and importing Schemathesis would cost every worker a second.
    return True if collection_path.name == "test_schemathesis.py" and not config.getoption("--slow") else None


def _repeats_sqlite_test(item, selected_ids):
    name, _, parameters = item.nodeid.partition("[")
    return "postgres" in parameters and f"{name}[{parameters.replace('postgres', 'sqlite')}" in selected_ids


def _is_slow(item, selected_ids):
    needs_both_databases = item.nodeid.startswith("tests/storage/") or item.get_closest_marker("concurrency")
    return item.get_closest_marker("slow") or (_repeats_sqlite_test(item, selected_ids) and not needs_both_databases)


# This runs after -k has chosen, so that `-k postgres` runs every Postgres variant.
@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        selected_ids = {item.nodeid for item in items}
        config.hook.pytest_deselected(items=[item for item in items if _is_slow(item, selected_ids)])
        items[:] = [item for item in items if not _is_slow(item, selected_ids)]


@pytest.fixture(scope="session")
def slow(pytestconfig):
    """Whether --slow was given, for a test that has a short version and a long one."""
    return pytestconfig.getoption("--slow")


def pytest_xdist_auto_num_workers():
    # One more than the cores, since tests often wait for a server or a disk.
    return (os.cpu_count() or 1) + 1


class _BrowserTestsTogether(LoadFileScheduling):
    def _split_scope(self, nodeid):
        return "browser" if nodeid.startswith("tests/browser/") else super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    # The quick run has too few browser tests to pay for a Chromium, a server and new pages in every worker.
    return None if config.getoption("--slow") else _BrowserTestsTogether(config, log)


def pytest_configure(config):
    gc_tuning.raise_thresholds()
    # With PYTHONDONTWRITEBYTECODE, each worker would compile the tests again, and each server the package.
    sys.dont_write_bytecode = False
    if not hasattr(config, "workerinput"):
        for package in ("app", "migrations"):
            compileall.compile_dir(config.rootpath / package, quiet=1)


def _in_ci():
    return os.environ.get("CI", "").lower() in ("true", "1")


def _required(found, reason):
    if found is None and _in_ci():
        pytest.fail(f"{reason}, and CI may leave nothing out. {REMEDIES[reason]}", pytrace=False)
    if found is None:
        pytest.skip(reason)
    return found


@pytest.fixture(scope="session")
def postgres_programs():
    return _required(find_postgres(), NO_POSTGRES)


@pytest.fixture(scope="session")
def postgres(postgres_programs):
    # No test cuts the power, so this server need not wait for the disk. The benchmarks' servers do.
    with temporary_postgres(postgres_programs, fsync=False) as server:
        yield server


@pytest.fixture(scope="session")
def pgbouncer_program():
    return _required(find_pgbouncer(), NO_PGBOUNCER)


@pytest.fixture(scope="session")
def postfix_program():
    return _required(find_postfix(), NO_POSTFIX)


@pytest.fixture(scope="session")
def chromium_program():
    return _required(find_chromium(), NO_CHROMIUM)


@pytest.fixture(scope="session")
def firefox_programs():
    return _required(find_firefox(), NO_FIREFOX)


@pytest.fixture(scope="session")
def webkit_programs():
    return _required(find_webkit(), NO_WEBKIT)


@pytest.fixture(params=["sqlite", "postgres"])
def database_environment(request):
    """An empty database of each kind, as keywords for `Server` or `Settings`."""
    if request.param == "sqlite":
        return {}
    return {"database_url": request.getfixturevalue("postgres").new_database()}


@pytest.fixture
def database_settings(database_environment, tmp_path):
    """Settings for an empty database of each kind, not yet migrated."""
    return Settings(data_dir=tmp_path, rate_limits=False, **database_environment)


def _skip_reasons(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    skipped = reporter.stats.get("skipped", []) if reporter else []
    return [report.longrepr[2].removeprefix("Skipped: ") for report in skipped]


def pytest_sessionfinish(session):
    if _in_ci() and _skip_reasons(session.config) and session.exitstatus == pytest.ExitCode.OK:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter, config):
    reasons = _skip_reasons(config)
    if not reasons:
        return
    terminalreporter.section("left out", yellow=True)
    for reason in sorted(set(reasons)):
        terminalreporter.line(f"{reason}, so {reasons.count(reason)} tests did not run. {REMEDIES.get(reason, '')}")
    if _in_ci():
        terminalreporter.line("CI may leave nothing out, so this run has failed.", red=True)
