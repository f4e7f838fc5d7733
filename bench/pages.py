"""A load client for Murano, which receives a browser's HTML and picks a random move from it."""

import random
import re

from bench.harness import Table
from bench.load import Player, Room

_PAGE_SEQ = re.compile(rb'id="page-seq"[^>]* value="(\d+)"')
_PROMPT = b'id="prompt"'
_OFFERS = {
    _PROMPT: (b"</section>", re.compile(rb'name="move" value="(?!undo)([^"]+)" class="[^"]*"(?! aria-dis)')),
    b'id="voyages"': (b"</svg>", re.compile(rb'data-move="([^"]+)"')),
    b'id="targets"': (b"</svg>", re.compile(rb'data-move="([^"]+)"')),
}
_PICKED_TILE = re.compile(rb'name="tile" value="([^"]+)"')
_SAIL_ON_PROBABILITY = 0.05


class Page(Player):
    def __init__(self) -> None:
        super().__init__()
        self._regions: dict[bytes, bytes] = {}
        self._my_turn = False

    @property
    def to_move(self) -> bool:
        return self._my_turn

    def handle_frame(self, frame: bytes) -> None:
        if frame.startswith(b'<div id="toast"'):
            raise RuntimeError(f"A move was refused: {frame.decode()}")
        if (start := frame.find(_PROMPT)) >= 0:
            self._my_turn = b"prompt panel mine" in frame[start : start + 100]
        if self._my_turn:
            for marker, (closing, _) in _OFFERS.items():
                if (start := frame.find(marker)) >= 0:
                    self._regions[marker] = frame[start : frame.find(closing, start)]
        else:
            self._regions.clear()
        if found := _PAGE_SEQ.match(frame, frame.rfind(b'id="page-seq"')):
            self.seq = int(found[1])

    def choose(self, rng: random.Random) -> bytes:
        buttons, quays, targets = (offers.findall(self._regions.get(key, b"")) for key, (_, offers) in _OFFERS.items())
        actions = [move for move in buttons + targets if move not in (b"pass", b"keep none")]
        move: bytes = rng.choice(
            quays if quays and rng.random() < _SAIL_ON_PROBABILITY else actions or buttons or quays
        )
        if tile := _PICKED_TILE.search(self._regions[_PROMPT]):
            move = move.replace(b"*", tile[1])
        return b'{"seq":%d,"move":"%s"}' % (self.seq, move)


async def open_table(port: int, table: Table) -> Room:
    return [
        await Page().open(port, f"/rooms/{table.id}/socket?layout=game-{seat}", f"murano_session={token}")
        for seat, token in enumerate(table.tokens)
    ]
