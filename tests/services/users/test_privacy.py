from app.services.users import profiles
from tests.support.accounts import account
from tests.support.refusals import refused
from tests.support.sites import guest


async def test_a_private_profile_is_for_its_owner_alone(ctx):
    ada, ben = await account(ctx, "Ada"), await account(ctx, "Ben")
    assert [await profiles.may_see(ctx, viewer, ada.id) for viewer in (ada, ben, None)] == [True, True, True]
    await profiles.set_private(ctx, ada, True)
    assert [await profiles.may_see(ctx, viewer, ada.id) for viewer in (ada, ben, None)] == [True, False, False]
    with refused("private_profile"):
        await profiles.get_visible(ctx, ben, ada.id)
    assert not await profiles.may_see(ctx, ada, (await guest(ctx, "Cy")).id)
