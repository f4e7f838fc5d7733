"""Finds what keeps a well-formed edition from being played on the chart."""

from collections.abc import Iterator

from app.domain.editions.problems import EditionReason, Place, Problem, mistake, unknown, warning
from app.domain.editions.shapes import Data
from app.domain.errors import Reason, translatable
from app.domain.serenissima.editions.format import OPTIONS_BY_TABLE, SEAT_COUNTS

# Each bid and quote is a move of its own, so their number must stay small.
MAX_COINS = 200
_AMOUNTS = (
    *("ducats", "good_price", "highest_quote", "highest_monopoly_quote"),
    *("galley_price", "fort_price", "sailor_price", "income"),
)


class CheckReason(Reason):
    FIXED_BY_CHART = translatable("The chart fixes this. Write: {wanted}")
    NAME_NOT_SHOWN = translatable("Players will see the name on the chart, “{wanted}”. Write that one.")
    PORT_INCOMPLETE = translatable("A port needs both a good and a warehouse. Add “{key}”.")
    NOT_PRODUCED = translatable("No port produces “{good}”, so this can never be built. Choose another good.")
    AT_LEAST = translatable("This must be at least {least}, because of “{key}”. Raise it.")
    AT_MOST = translatable("This may be at most {most}, because of “{key}”. Lower it.")


def zone_problems(data: Data, chart: Data) -> Iterator[Problem]:
    zones = data["zones"]
    for key in chart:
        if key not in zones:
            yield mistake(("zones", key), EditionReason.KEY_MISSING, key=key)
    for key, zone in zones.items():
        if key not in chart:
            yield unknown(("zones", key), key, chart, is_key=True)
            continue
        if zone["name"] != chart[key]["name"]:
            yield warning(("zones", key, "name"), CheckReason.NAME_NOT_SHOWN, wanted=chart[key]["name"])
        if zone["at"] != chart[key]["at"]:
            yield mistake(("zones", key, "at"), CheckReason.FIXED_BY_CHART, wanted=str(chart[key]["at"]))
        if set(zone["borders"]) != set(chart[key]["borders"]):
            yield mistake(("zones", key, "borders"), CheckReason.FIXED_BY_CHART, wanted=str(chart[key]["borders"]))
        for given, other in (("good", "warehouse"), ("warehouse", "good")):
            if given in zone and other not in zone:
                yield mistake(("zones", key, other), CheckReason.PORT_INCOMPLETE, key=other)
        if "warehouse" in zone and str(zone["warehouse"]) not in data["warehouses"]:
            yield unknown(("zones", key, "warehouse"), str(zone["warehouse"]), data["warehouses"])


def port_problems(data: Data) -> Iterator[Problem]:
    goods = {key: zone["good"] for key, zone in data["zones"].items() if "good" in zone}
    for size, warehouse in data["warehouses"].items():
        if (given := len(warehouse["prices"])) != int(size):
            yield mistake(("warehouses", size, "prices"), EditionReason.NOT_THE_LENGTH, given=given, wanted=size)
    for seats, setup in data["setups"].items():
        for number, capitals in enumerate(setup["capitals"]):
            for seat, capital in enumerate(capitals):
                if capital not in goods:
                    yield unknown(("setups", seats, "capitals", number, seat), capital, goods)
    for what, materials in data["materials"].items():
        for index, good in enumerate(materials):
            if good not in goods.values():
                yield warning(("materials", what, index), CheckReason.NOT_PRODUCED, good=good)


def number_problems(data: Data, house_rules: Data) -> Iterator[Problem]:
    """`data` has the house rules applied."""

    def place(table: str, key: str) -> Place:
        options = [option for option, each in OPTIONS_BY_TABLE[table].items() if each == key and option in house_rules]
        return tuple(options) or (table, key)

    numbers = data["numbers"]
    for key, lower in (("highest_quote", "good_price"), ("highest_monopoly_quote", "highest_quote")):
        if numbers[key] < numbers[lower]:
            yield mistake(("numbers", key), CheckReason.AT_LEAST, least=numbers[lower], key=lower)
    if numbers["galleys"] > (most := numbers["galleys_in_box"] // SEAT_COUNTS[-1]):
        yield mistake(place("numbers", "galleys"), CheckReason.AT_MOST, most=most, key="galleys_in_box")
    if data.get("rulings", {}).get("start_sailors", 1) > numbers["hold"]:
        yield mistake(place("rulings", "start_sailors"), CheckReason.AT_MOST, most=numbers["hold"], key="hold")
    amounts = {place("numbers", key): numbers[key] for key in _AMOUNTS}
    for size, warehouse in data["warehouses"].items():
        amounts["warehouses", size, "prices"] = max(warehouse["prices"])
        amounts["warehouses", size, "bonus"] = warehouse["bonus"]
    for where, ducats in amounts.items():
        if ducats > (most := MAX_COINS * numbers["coin"]):
            yield mistake(where, CheckReason.AT_MOST, most=most, key="coin")
