import asyncio

import pytest
import uvicorn
from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.server import ServerState
from websockets.asyncio.client import connect

from app.web.websocket_protocol import WebSocketProtocol

# Clients must mask their frames, so the server closes the socket at this one.
UNMASKED_FRAME = b"\x81\x01x"


async def test_a_push_to_a_socket_that_the_server_is_closing_is_an_ordinary_disconnect():
    outcome = asyncio.get_running_loop().create_future()

    async def app(_scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        await receive()
        try:
            outcome.set_result(await send({"type": "websocket.send", "text": "A late push"}))
        except Exception as error:
            outcome.set_exception(error)

    config = uvicorn.Config(app, log_config=None)
    listen = asyncio.get_running_loop().create_server
    async with (
        await listen(lambda: WebSocketProtocol(config, ServerState(), {}), "127.0.0.1", 0) as server,
        connect(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", proxy=None) as client,
    ):
        client.transport.write(UNMASKED_FRAME)
        with pytest.raises(ClientDisconnected):
            await outcome
