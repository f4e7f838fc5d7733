"""Brings a game of Murano to its fullest table: seven characters at the first seat, and well-built islands."""

HAND, TILES_BUILT, MOORED = 7, 45, 2


def _sail_to(room, *actions):
    """A single free sailing to the first of these actions that is in reach."""
    ring = room["view"]["ring"]
    sailings = {ring[int(move.split()[2])]: move for move in room["legal_moves"]}
    return next((sailings[action] for action in actions if action in sailings), room["legal_moves"][0])


def _wishes(room):
    view, seat = room["view"], room["my_seat"]
    player = view["players"][seat]
    # Two piles that run out would end the game.
    buying = [kind for kind in ("shop", "palace", "factory", "special") if len(view["piles"][kind]) > 2]
    buying.sort(key=lambda kind: -len(view["piles"][kind]))
    if seat == 0 and player["character_count"] < HAND:
        return ["recruit", "gold"] if player["gold"] > player["character_count"] else ["gold"]
    if _moored(room) < MOORED:
        return ["gondolier"] if player["gold"] >= 5 else ["gold"]
    if _built(room) >= TILES_BUILT:
        return []
    if player["tiles"] or _built(room) < 12:
        return ["build", "gold"]
    return [*buying, "gold"] if player["gold"] >= 2 else ["gold", "income"]


def _built(room):
    return sum(bool(site["tile"]) for island in room["view"]["islands"].values() for site in island["sites"].values())


def _moored(room):
    return sum(list(island["moorings"].values()).count(room["my_seat"]) for island in room["view"]["islands"].values())


def _move(room, rng):
    view = room["view"]
    if view["turn"]["phase"] == "sail":
        return _sail_to(room, *_wishes(room))
    action = view["ring"][view["turn"]["sailed"][-1]]
    paves = len(view["piles"]["street"]) > 2
    kinds = ["keep", "lay", "build", *["pave"] * paves, "buy", "moor", "recruit", "gold", "income"]
    is_wanted = view["turn"]["phase"] != "act" or action in _wishes(room)
    for kind in [*(kinds if is_wanted else []), "end", "pass"]:
        if moves := [move for move in room["legal_moves"] if move.split()[0] == kind and move != "keep none"]:
            return rng.choice(moves)
    raise AssertionError(room["legal_moves"])


def play_until_late(game, rng):
    """Stops at the start of the first seat's turn."""
    room = game.room()
    while not (
        room["my_seat"] == 0
        and room["view"]["turn"]["phase"] == "sail"
        and len(room["view"]["my_characters"]) == HAND
        and _built(room) >= TILES_BUILT
        and _moored(room) == MOORED
    ):
        room = game.call(room["my_seat"], "/moves", seq=room["seq"], move=_move(room, rng))
        room = room if room["legal_moves"] else game.call(room["to_move"][0])
