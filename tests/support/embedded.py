"""The web application on a real socket in this process, where a test can script chance and lower limits."""

import socket
from contextlib import contextmanager
from threading import Thread

import uvicorn

from app.bootstrap import build_app
from app.commands.migrate import migrate
from tests.support.clients import client_for


@contextmanager
def serving(ctx):
    migrate(ctx.settings)
    server = uvicorn.Server(uvicorn.Config(build_app(ctx), ws="websockets-sansio", log_config=None, access_log=False))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        with client_for(f"http://127.0.0.1:{listener.getsockname()[1]}") as http:
            thread.start()
            try:
                yield http
            finally:
                server.should_exit = True
                thread.join()
