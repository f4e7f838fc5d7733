import asyncio
import json
from datetime import timedelta

import pytest

from app.domain.editions import drafts
from app.domain.editions.reading import shipped_editions
from app.domain.game_stats import PARTS_PER_WIN, Measure
from app.services.admin import balance_checks, edition_drafts
from app.services.admin.edition_drafts import version_of
from app.services.editions import site_editions
from app.services.rooms import viewing
from app.services.runtime.worker_pool import Priority
from app.storage.admin import balance_checks as stored_checks
from tests.support.admin import member
from tests.support.refusals import refused


def box(gold=9):
    content = drafts.as_form_data(shipped_editions()["lagoon"])
    data = content.data | {"id": "my-box", "name": "My box"}
    data["start"]["gold"] = gold
    return drafts.with_text(content, json.dumps(data))


@pytest.fixture
async def admin(ctx):
    return await member(ctx, "Root", admin=True)


@pytest.fixture
async def draft(ctx):
    return await edition_drafts.create(ctx, box())


@pytest.mark.concurrency
async def test_of_two_tabs_that_save_at_once_one_is_told(ctx, new_ctx, draft):
    saves = [edition_drafts.save(site, draft.id, version_of(box()), box(n)) for n, site in enumerate((ctx, new_ctx()))]
    outcomes = await asyncio.gather(*saves, return_exceptions=True)
    [lost], [won] = ([each for each in outcomes if isinstance(each, Exception) == failed] for failed in (True, False))
    assert lost.reason.code == "draft_changed"
    assert (await edition_drafts.get(ctx, draft.id)).content == won.content
    # The winner's answer may have been lost on its way.
    await edition_drafts.save(ctx, draft.id, version_of(box()), won.content)


async def test_only_a_playable_draft_that_was_seen_is_published(ctx, admin, draft):
    await edition_drafts.save(ctx, draft.id, version_of(box()), box(gold=100))
    for action in (edition_drafts.publish, edition_drafts.delete):
        with refused("draft_changed"):
            await action(ctx, admin, draft.id, version_of(box()))
    with refused("bad_edition"):
        await edition_drafts.publish(ctx, admin, draft.id, version_of(box(gold=100)))
    assert [each.name for each in await edition_drafts.list_all(ctx)] == ["My box"]


async def test_an_edit_is_the_next_version_and_a_trial_keeps_what_it_began_with(ctx, admin, draft):
    trial = (await edition_drafts.try_out(ctx, admin, draft.id, version_of(box()), 3, "easy")).room
    assert (len(trial.bot_seats), trial.rated, trial.public) == (2, False, False)
    assert "my-box" not in [each.id for each in await site_editions.list_all(ctx)]
    await balance_checks.start(ctx, draft.id, version_of(box()), 2, 1)
    await edition_drafts.publish(ctx, admin, draft.id, version_of(box()))
    assert await edition_drafts.list_all(ctx) == []

    file = await edition_drafts.file_to_edit(ctx, "my-box", None)
    again = await edition_drafts.create(ctx, drafts.as_form_data(file))
    await edition_drafts.save(ctx, again.id, version_of(again.content), box(gold=11))
    assert (await edition_drafts.publish(ctx, admin, again.id, version_of(box(gold=11)))).edition.version.number == 2
    assert (await viewing.get_view(ctx, admin, trial.id)).room.setup.edition_file == file
    copy = await edition_drafts.file_to_edit(ctx, "my-box", "{} (copy)".format)
    assert (copy.id, copy.name) == ("my-box-2", "My box (copy)")


@pytest.fixture
def batches(ctx, monkeypatch):
    """Plays one game a batch, in this process, and notes each batch's priority."""
    priorities = []

    async def run(priority, job, check, seconds):
        priorities.append(priority)
        return job(check._replace(games_wanted=check.games_done + 1))._replace(games_wanted=check.games_wanted)

    monkeypatch.setattr(ctx.bot_pool, "run", run)
    return priorities


async def test_a_balance_check_adds_up_its_games_at_the_lowest_priority(ctx, draft, batches):
    await balance_checks.start(ctx, draft.id, version_of(box()), 2, 2)
    await balance_checks.play_waiting(ctx)
    check = await balance_checks.latest(ctx, draft)
    assert batches == [Priority.BACKGROUND] * 2
    assert (check.games_done, check.is_running, check.failed) == (2, False, False)
    assert sum(check.totals[Measure.SEAT, seat].win_parts for seat in "01") == 2 * PARTS_PER_WIN
    assert sum(sums.times for (measure, _), sums in check.totals.items() if measure is Measure.MOVES) == 2
    cards = {item for measure, item in check.totals if measure is Measure.SOURCE}
    assert set() < cards <= {*box().data["characters"], *box().data["specials"]}


async def test_a_check_that_a_crash_left_behind_goes_on_after_its_lease(ctx, draft, batches):
    await balance_checks.start(ctx, draft.id, version_of(box()), 2, 1)
    check, until = await balance_checks.latest(ctx, draft), ctx.now() + timedelta(minutes=1)
    async with ctx.database.write() as connection:
        assert await stored_checks.lease(connection, check, ctx.now(), until)
    await balance_checks.play_waiting(ctx)
    assert batches == []
    ctx.now = lambda: until
    await balance_checks.play_waiting(ctx)
    assert (await balance_checks.latest(ctx, draft)).games_done == 1


async def test_games_of_a_check_that_was_stopped_or_replaced_do_not_count(ctx, draft, monkeypatch):
    async def run(priority, job, check, seconds):
        if check.seats == 2:
            await balance_checks.start(ctx, draft.id, version_of(box()), 3, 5)
        else:
            await balance_checks.stop(ctx, draft.id)
        return check._replace(games_done=1)

    monkeypatch.setattr(ctx.bot_pool, "run", run)
    await balance_checks.start(ctx, draft.id, version_of(box()), 2, 5)
    await balance_checks.play_waiting(ctx)
    check = await balance_checks.latest(ctx, draft)
    assert (check.seats, check.games_done, check.is_running) == (3, 0, False)


async def test_a_worker_that_times_out_ends_the_check(ctx, draft, monkeypatch):
    async def run(*_, seconds):
        raise TimeoutError

    monkeypatch.setattr(ctx.bot_pool, "run", run)
    await balance_checks.start(ctx, draft.id, version_of(box()), 2, 5)
    await balance_checks.play_waiting(ctx)
    assert (await balance_checks.latest(ctx, draft)).failed
