"""The value of a special card's lasting effects."""

from app.bots.murano.forecast import Forecast
from app.domain.murano.edition import Special

# The points gained over a long game when a figure of `Numbers` rises by one. For a price they are negative.
_VALUE_PER_UNIT = {
    "pass_gold": 0.5,
    "take_gold": 2.5,
    "factory_price": -0.8,
    "special_price": -0.8,
    "specials_drawn": 0.4,
    "hire_price": -0.3,
    "dismiss_gold": 0.2,
    "tiles_per_build": 2.0,
    "ship_discount": 6.0,
    "shop_price": -1.0,
    "shop_choice_price": -0.4,
    "palace_price": -1.5,
    "palace_choice_price": -0.4,
    "character_discount": 2.5,
    "characters_drawn": 1.3,
    "own_mooring_price": -2.5,
    "other_mooring_price": -1.2,
    "street_gold": 5.0,
    "factory_vp": 1.2,
    "shop_vp": 1.8,
    "palace_vp": 2.5,
    "income_bonus": 2.0,
    "bead_vp_cost": -3.5,
    "production_vp": 1.5,
    "sale_1": 0.4,
    "sale_2": 0.3,
    "sale_3": 0.1,
}
# How many gondoliers a seat expects to moor without a character.
_SPARE_GONDOLIERS = 0.5


def special_value(card: Special, forecast: Forecast) -> float:
    per_game = sum([_VALUE_PER_UNIT.get(name, 0) * change for name, change in card.changes.items()])
    at_the_end = _SPARE_GONDOLIERS * card.changes.get("spare_gondolier_vp", 0)
    return forecast.weights.privilege * per_game * forecast.income_factor + at_the_end
