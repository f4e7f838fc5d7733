"""A host's saved sets of house rules, which fill in the form of a later room."""

from app.domain.catalogue import game_for, house_rules_of
from app.domain.errors import Conflict, Invalid, Reason, translatable
from app.domain.game import Setup
from app.domain.room import User
from app.services.runtime.context import AppContext
from app.services.text import clean_name
from app.storage.editions import house_rule_sets
from app.storage.editions.house_rule_sets import RuleSet

__all__ = ["RuleSet"]

MAX_SETS = 20
MAX_SET_NAME_LENGTH = 30


class RuleSetReason(Reason):
    NO_HOUSE_RULES = translatable("Choose a house rule first.")
    TOO_MANY_RULE_SETS = translatable("You have saved {most} sets, which is the limit. Delete one first.")


async def of_user(ctx: AppContext, user: User, game: str) -> list[RuleSet]:
    async with ctx.database.read() as connection:
        return [each for each in await house_rule_sets.of_user(connection, user.id) if each.game == game]


async def save(ctx: AppContext, user: User, name: str, setup: Setup) -> None:
    """Saves the set-up's house rules, in place of any set of that name."""
    game_for(setup)
    rule_set = RuleSet(setup.game, clean_name(name, MAX_SET_NAME_LENGTH), house_rules_of(setup))
    if not rule_set.options:
        raise Invalid(RuleSetReason.NO_HOUSE_RULES)
    async with ctx.database.write() as connection:
        saved = await house_rule_sets.of_user(connection, user.id)
        if sum((each.game, each.name) != (rule_set.game, rule_set.name) for each in saved) >= MAX_SETS:
            raise Conflict(RuleSetReason.TOO_MANY_RULE_SETS, most=MAX_SETS)
        await house_rule_sets.store(ctx.database, connection, user.id, rule_set)


async def delete(ctx: AppContext, user: User, game: str, name: str) -> None:
    for each in await of_user(ctx, user, game):
        if each.name == name:
            async with ctx.database.write() as connection:
                await house_rule_sets.remove(connection, user.id, game, name)
