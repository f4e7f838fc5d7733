import asyncio

import pytest
import uvicorn
from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.server import ServerState
from websockets.asyncio.client import connect
from websockets.frames import Frame, Opcode

from app.web.websocket_protocol import WebSocketProtocol, text_frame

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


@pytest.mark.parametrize("size", [2, 125, 126, 127, 65_535, 65_536])
def test_a_text_frame_is_the_one_that_the_websockets_library_makes(size):
    text = "é".ljust(size - 1, "x")
    assert text_frame(text) == Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


async def test_the_server_stops_reading_a_socket_whose_frames_pile_up():
    protocols, proceed, received = [], asyncio.Event(), asyncio.Queue()

    async def app(_scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        await proceed.wait()
        while text := (await receive()).get("text"):
            received.put_nowait(text)

    def new_protocol():
        protocols.append(WebSocketProtocol(uvicorn.Config(app, log_config=None), ServerState(), {}))
        return protocols[0]

    async with (
        await asyncio.get_running_loop().create_server(new_protocol, "127.0.0.1", 0) as server,
        connect(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", proxy=None) as client,
        asyncio.timeout(30),
    ):
        await client.send("first")
        await (await client.ping())
        assert protocols[0].transport.is_reading()
        await client.send("second")
        while protocols[0].queue.qsize() < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.001)
        assert not protocols[0].transport.is_reading()
        await client.send("third")
        proceed.set()
        assert [await received.get() for _ in range(3)] == ["first", "second", "third"]
