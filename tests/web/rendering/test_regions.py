"""Viewers share rendered markup, yet each must get exactly what would be rendered for them alone."""

import random
from datetime import UTC, datetime

import pytest
from markupsafe import Markup

from app.domain.catalogue import game_for, new_setup
from app.domain.game_session import GameSession
from app.domain.log_entries import Repair, RepairKind, Replaced, Returned
from app.domain.room import Room, Seat, Status, User
from app.domain.viewer import Viewer
from app.services.runtime.room_view import Presence, RoomView
from app.web.games.registry import PRESENTERS
from app.web.rendering.regions import MAX_REUSED_CHARACTERS, LatestCalls, Region, RegionCache, RegionGroup, SentRegions
from app.web.rendering.room_renderer import RoomRenderer
from app.web.rendering.table_log import LogRenderer
from app.web.rendering.templates import renderer_for

RENDERER = renderer_for("en")


def paragraph(_renderer, text):
    return Markup("<p>{}</p>").format(text.upper())


def paragraphs(**texts):
    return [Region(region_id, paragraph, (text,)) for region_id, text in texts.items()]


def test_a_browser_gets_the_regions_that_changed_since_its_last_update():
    cache, prompt, slow = RegionCache(RENDERER), SentRegions(), SentRegions()
    cache.update(paragraphs(one="a", two="b", three="c"))
    assert prompt.update_shared(cache) == slow.update_shared(cache) == "<p>A</p><p>B</p><p>C</p>"
    cache.update(paragraphs(one="d", two="B", three="c"))
    assert prompt.update_shared(cache) == "<p>D</p>"
    cache.update(paragraphs(one="d", two="B", three="e"))
    assert prompt.update_shared(cache) == "<p>E</p>"
    assert slow.update_shared(cache) == "<p>D</p><p>E</p>"
    assert prompt.update_shared(cache) == slow.update_shared(cache) == ""


def test_a_region_that_fails_to_render_loses_no_other_regions_change():
    cache, sent = RegionCache(RENDERER), SentRegions()
    cache.update(paragraphs(one="a", two="b"))
    sent.update_shared(cache)
    with pytest.raises(AttributeError):
        cache.update(paragraphs(one="c", two=None))
    cache.update(paragraphs(one="c", two="b"))
    assert sent.update_shared(cache) == "<p>C</p>"


def test_a_group_is_listed_again_only_when_its_key_changes():
    cache, sent, calls, listed = RegionCache(RENDERER), SentRegions(), LatestCalls(RENDERER), []

    def regions(text):
        listed.append(text)
        return paragraphs(one=text, two="b")

    frames = []
    for text in "aac":
        cache.update([RegionGroup(regions, (text,), (text,))])
        frames.append(sent.update_private(calls, [RegionGroup(regions, (text,), (text,))]))
        assert sent.update_shared(cache) == frames[-1]
        assert list(cache.markup) == ["one", "two"]
    assert frames == ["<p>A</p><p>B</p>", "", "<p>C</p>"]
    assert listed == list("aacc")


def test_two_seats_whose_regions_have_one_key_keep_their_own_secrets():
    calls = LatestCalls(RENDERER)
    for secret in ("ace", "king", "ace"):
        hand = Region("hand", paragraph, (secret,), key=("the same",))
        assert SentRegions().update_private(calls, [hand]) == paragraph(RENDERER, secret)


def test_only_a_small_private_region_is_kept_for_the_next_viewer():
    calls, large = LatestCalls(RENDERER), "x" * MAX_REUSED_CHARACTERS
    assert calls.render(paragraph, ("small",)) is calls.render(paragraph, ("small",))
    assert calls.render(paragraph, (large,)) is not calls.render(paragraph, (large,))


@pytest.mark.parametrize("game", ["murano", "serenissima"])
def test_viewers_who_share_a_renderer_get_only_their_own_page_and_all_of_it(game, slow):
    players, rng = tuple(Seat(User(name.lower(), name)) for name in ("Ada", "Ben", "Cy")), random.Random(1)
    room = Room("room", "", new_setup(game, 3), True, "ada", datetime.now(UTC), players, Status.PLAYING)
    session, _ = GameSession.start(game_for(room.setup), room.setup, rng)
    shared, seats, sessions = RoomRenderer(RENDERER), [0, 1, 2, None], {}
    sent, shown = {seat: SentRegions() for seat in seats}, {seat: {} for seat in seats}
    for step in range(500 if slow else 90):
        presence = Presence(frozenset(range(step // 7 % 4)))
        # Some viewers miss an update, as slow ones do.
        for seat in rng.sample(seats, 3):
            view = RoomView(room, session, Viewer.at(seat), presence)
            frame, alone = shared.render_changes(view, sent[seat]), RoomRenderer(RENDERER).render_all(view)
            for region_id, markup in alone.items():
                assert markup in frame or markup == shown[seat][region_id], region_id
                frame = frame.replace(markup, "", 1)
            assert frame == ""
            shown[seat] = alone
        if session.is_over:
            break
        sessions[session.seq] = session
        session = changed(session, sessions, rng)


@pytest.mark.parametrize("game", ["murano", "serenissima"])
def test_the_log_is_the_same_however_many_changes_came_between_two_updates(game):
    players, rng = tuple(Seat(User(name.lower(), name)) for name in ("Ada", "Ben")), random.Random(2)
    room = Room("room", "", new_setup(game, 2), True, "ada", datetime.now(UTC), players, Status.PLAYING)
    session, _ = GameSession.start(game_for(room.setup), room.setup, rng)
    kept, narrator, sessions = LogRenderer(RENDERER), PRESENTERS[game].narrator(room.setup), {}
    for gap in [0, 1, 2, 3, 5, 1, 40, 1, 60] * 3:
        for _ in range(gap):
            sessions[session.seq] = session
            session = session if session.is_over else changed(session, sessions, rng)
        view = RoomView(room, session, Viewer.at(None))
        assert kept.regions(view, narrator) == LogRenderer(RENDERER).regions(view, narrator)


def changed(session, sessions, rng):
    """Mostly a move. Otherwise an undo, a repair, or an event of the table."""
    mover, kind = rng.choice(session.match.to_move), rng.randrange(24)
    if kind < 3 and session.can_undo(mover):
        return session.undo(mover)[0]
    if kind == 3:
        seq = max(1, session.seq - 6)
        return session.repair(Repair(RepairKind.REWIND, "A slip", number=seq), sessions[seq])[0]
    if kind == 4:
        return session.relink(mover)[0]
    if kind == 5:
        return session.add_event((Returned if mover in session.table_status.away else Replaced)(mover))[0]
    return session.play(mover, [rng.choice(session.match.legal_moves(mover))], rng)[0]
