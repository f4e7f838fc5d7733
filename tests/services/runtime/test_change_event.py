import asyncio

import pytest

from app.services.runtime.change_event import ChangeEvent


async def waiting(event, handle):
    task = asyncio.create_task(event.wait_until_unhandled(handle))
    await asyncio.sleep(0)
    return task


async def test_the_waiter_sleeps_through_the_changes_that_its_callback_handles():
    event, answers = ChangeEvent(), [False, True, True]
    waiter = await waiting(event, answers.pop)
    for left in (2, 1):
        event.set()
        event.set()
        await asyncio.sleep(0)
        assert (len(answers), event.is_set()) == (left, False)
    event.set()
    await waiter
    assert event.is_set()


async def test_changes_after_an_unhandled_one_are_left_to_the_waiter():
    event, answers = ChangeEvent(), [True, False]
    waiter = await waiting(event, answers.pop)
    event.set()
    await asyncio.sleep(0)
    event.set()
    await waiter
    event.clear()
    event.set()
    assert (answers, event.is_set()) == ([True], True)


async def test_a_failure_of_the_callback_is_raised_in_the_waiter():
    event = ChangeEvent()
    waiter = await waiting(event, [].pop)
    event.set()
    with pytest.raises(IndexError):
        await waiter
