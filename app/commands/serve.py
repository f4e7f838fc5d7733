"""`murano serve`: migrates the database and runs uvicorn."""

import socket
import sys
from functools import partial

import uvicorn
from starlette.types import ASGIApp

from app import logs
from app.bootstrap import create_app
from app.commands import CommandError, network
from app.commands.migrate import migrate, warn_if_empty
from app.commands.workers import Workers, stop_with_supervisor
from app.deferred import segno
from app.input_limits import SOCKET_FRAME
from app.services.ops.sqlite_lock import AlreadyServed, server_lock
from app.settings import Settings
from app.web.http_protocol import HttpProtocol
from app.web.websocket_protocol import WebSocketProtocol

# How long a new worker may take to start, when SIGHUP replaces the old ones.
_WORKER_START_SECONDS = 120


def serve(settings: Settings, host: str | None, port: int, workers: int, share: bool) -> None:
    logs.configure(settings)
    if workers > 1 and sys.platform == "win32":
        raise CommandError("On Windows, workers cannot start bots. Leave out --workers, or use Docker or WSL.")
    if workers > 1 and not settings.uses_postgres:
        raise CommandError("SQLite is for one process. Leave out --workers, or set MURANO_DATABASE_URL to Postgres.")
    try:
        with server_lock(settings):
            _serve(settings, host, port, workers, share)
    except AlreadyServed as error:
        raise CommandError(
            f"Another `murano serve` is using {error}, and SQLite is for one server. "
            "Stop it, choose another MURANO_DATA_DIR, or set MURANO_DATABASE_URL to Postgres."
        ) from None


def _serve(settings: Settings, host: str | None, port: int, workers: int, share: bool) -> None:
    network.allow_many_connections()
    host = host or ("0.0.0.0" if share else "127.0.0.1")
    with network.listen(host, port) as listener:
        port = listener.getsockname()[1]
        if share and host not in network.ALL_INTERFACES and network.is_local_only(listener) and not settings.base_url:
            raise CommandError(f"Friends cannot reach {host}. Leave out --host when you add --share.")
        if host in network.ALL_INTERFACES:
            host = network.local_network_address() if share and not settings.base_url else "localhost"
        address = settings.base_url or network.http_address(host, port)
        settings = settings.served_at(address, for_all_links=share)
        _announce(
            address, migrate(settings), share, local_only=network.is_local_only(listener) and not settings.base_url
        )
        warn_if_empty(settings)
        config = uvicorn.Config(
            partial(_create_app, settings, listener, workers > 1),
            factory=True,
            workers=workers,
            timeout_worker_healthcheck=_WORKER_START_SECONDS,
            loop="app.commands.windows_loop:new_loop" if sys.platform == "win32" else "auto",
            forwarded_allow_ips=network.trusted_proxies(),
            http=HttpProtocol,
            ws=WebSocketProtocol,
            ws_max_size=SOCKET_FRAME.max_bytes,
            # Compression would triple an idle socket's memory, and pushes are small.
            ws_per_message_deflate=False,
            # An access log would leak the tokens in private links.
            access_log=False,
            log_level="warning",
            log_config=None,
            server_header=False,
            timeout_graceful_shutdown=5,
        )
        if workers > 1:
            Workers(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run(sockets=[listener])


def _create_app(settings: Settings, listener: socket.socket, is_worker: bool) -> ASGIApp:
    # A worker's copy of the listener is inheritable. A bot's process would then keep the port after a kill.
    listener.set_inheritable(False)
    if is_worker:
        stop_with_supervisor()
    return create_app(settings)


def _announce(address: str, database: str, share: bool, local_only: bool) -> None:
    print(f"Murano is at {address}")
    if share:
        segno.make(address, micro=False).terminal(compact=True)
        print("Friends on this network can open that address, or scan the code.")
    elif local_only:
        print("To let friends on this network join, add --share.")
    print(f"Games are kept in {database}. Press Ctrl+C to stop.", flush=True)
