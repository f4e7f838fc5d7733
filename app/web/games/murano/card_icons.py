"""Every character's condition in icons, made from its data like its text."""

from markupsafe import Markup

from app.domain.errors import translatable
from app.domain.murano.counts import ADJACENCY_COUNTS
from app.domain.murano.edition import BEAD_COLOURS, CUSTOMER_COLOURS, Character, Condition
from app.web.rendering.caching import cache_per_edition
from app.web.rendering.templates import Renderer

TEMPLATE = "games/murano/cards.html"

_SYMBOLS = {
    "factories": "factory",
    "shops": "shop",
    "palaces": "palace",
    "specials": "special",
    "streets": "count-street",
    "buildings": "count-building",
    "crests": "count-crest",
    "customers": "count-customers",
    "empty_plots": "count-plot",
    "empty_street_spaces": "count-space",
    "one_crest_palaces": "palace-1",
    "two_crest_palaces": "palace-2",
    "three_crest_palaces": "palace-3",
    "beads": "count-beads",
    "gondoliers": "gondolier",
    "gold": "coin",
    "characters": "card-back",
    "special_cards": "count-special-card",
    **{f"{colour}_shops": f"shop-{colour}" for colour in CUSTOMER_COLOURS},
    **{f"{colour}_customers": f"count-{colour}" for colour in CUSTOMER_COLOURS},
    **{f"{colour}_beads": f"bead-{colour}" for colour in BEAD_COLOURS},
}
_MOST = translatable("most {icon}")
_FEWEST = translatable("fewest {icon}")
_IF = translatable("if {icon}")
_ELSE = translatable("else {points}")
_MAX = translatable("max {cap}")
_BESIDE = translatable("{icon} by {other}")
_TOP = translatable("top {icon}")
_STEPS = translatable("for {counts}+ {icon}")
_COLOURS, _SETS, _ALIKE = translatable("{icon} colour"), translatable("{icon} set"), translatable("{icon} alike")
# The counts that need a word beside the icon of a plainer one.
_QUALIFIED = {
    "building_kinds": (translatable("{icon} kind"), "buildings"),
    "largest_group": (translatable("{icon} connected"), "buildings"),
    "shop_colours": (_COLOURS, "shops"),
    "customer_colours": (_COLOURS, "customers"),
    "bead_colours": (_COLOURS, "beads"),
    "customer_sets": (_SETS, "customers"),
    "bead_sets": (_SETS, "beads"),
    "commonest_customers": (_ALIKE, "customers"),
    "commonest_beads": (_ALIKE, "beads"),
    "streets_without_customers": (translatable("{icon} empty"), "streets"),
}
_NEIGHBOURS = {
    "factory": "factories",
    "shop": "shops",
    "palace": "palaces",
    "special": "specials",
    "own_building": "own_buildings",
}
_SIGNS = {"==": "=", "<=": "≤", ">=": "≥", "<": "<", ">": ">"}


@cache_per_edition
def rule(renderer: Renderer, card: Character, seat: int) -> list[Markup]:
    """Returns the card's clauses. A line may break between two of them."""
    clauses = _gains(renderer, card, seat)
    conditions = _conditions(renderer, card.when, seat)
    conditions += [renderer.html(_MOST, icon=count(renderer, name, seat)) for name in card.most]
    conditions += [renderer.html(_FEWEST, icon=count(renderer, name, seat)) for name in card.fewest]
    for index, condition in enumerate(conditions):
        clauses.append(Markup("&amp; ") + condition if index else renderer.html(_IF, icon=condition))
    if card.otherwise:
        clauses.append(renderer.html(_ELSE, points=_points(renderer, card.otherwise)))
    if card.cap is not None:
        clauses.append(renderer.html(_MAX, cap=card.cap))
    return clauses


@cache_per_edition
def count(renderer: Renderer, name: str, seat: int) -> Markup:
    """Draws any count of the cards' language. The holder's own pieces bear the mark of their seat."""
    if name in ADJACENCY_COUNTS:
        subject, neighbour = ADJACENCY_COUNTS[name]
        other = (
            _icon(renderer, "count-water") if neighbour == "water" else count(renderer, _NEIGHBOURS[neighbour], seat)
        )
        return renderer.html(_BESIDE, icon=count(renderer, subject, seat), other=other)
    if name in _QUALIFIED:
        message, plain = _QUALIFIED[name]
        return renderer.html(message, icon=count(renderer, plain, seat))
    if name.startswith("top_"):
        return renderer.html(_TOP, icon=count(renderer, name.removeprefix("top_"), seat))
    whose, _, what = name.partition("_")
    if mark := {"own": f"count-own-{seat}", "rival": "count-rival"}.get(whose):
        return _icon(renderer, _SYMBOLS[what], mark)
    return _icon(renderer, _SYMBOLS[name])


def together(renderer: Renderer, addends: tuple[str | int, ...], seat: int) -> Markup:
    return Markup("+").join(
        str(addend) if isinstance(addend, int) else count(renderer, addend, seat) for addend in addends
    )


def _icon(renderer: Renderer, symbol: str, mark: str = "") -> Markup:
    return renderer.macro(TEMPLATE, "count_icon", symbol, mark)


def _points(renderer: Renderer, vp: int | str) -> Markup:
    return renderer.macro(TEMPLATE, "points", vp)


def _gains(renderer: Renderer, card: Character, seat: int) -> list[Markup]:
    by_weight: dict[int, list[Markup]] = {}
    for name, vp in sorted(card.per.items(), key=lambda each: each[1] < 0):
        by_weight.setdefault(vp, []).append(count(renderer, name, seat))
    per = Markup("{}×{}")
    gains = [("+", _points(renderer, card.vp))] if card.vp else []
    if card.sets:
        parts = Markup().join(Markup("{}{}").format(n, count(renderer, name, seat)) for name, n in card.sets.of)
        gains.append(("+", per.format(_points(renderer, card.sets.vp), Markup("({})").format(parts))))
    if card.steps:
        counts = "/".join(str(step + 1) for step in range(len(card.steps.vp)))
        points, icon = _points(renderer, "/".join(map(str, card.steps.vp))), count(renderer, card.steps.of, seat)
        gains += [("+", points), ("", renderer.html(_STEPS, counts=counts, icon=icon))]
    for vp, icons in by_weight.items():
        gains.append(("+" if vp > 0 else "−", per.format(_points(renderer, abs(vp)), Markup().join(icons))))
    return [gain if index == 0 and sign == "+" else sign + gain for index, (sign, gain) in enumerate(gains)]


def _conditions(renderer: Renderer, conditions: tuple[Condition, ...], seat: int) -> list[Markup]:
    """A condition that starts with the end of the one before continues it: a = b ≥ 1."""
    drawn: list[Markup] = []
    # The sums that the last drawn condition ends with, or says are equal to its end.
    ends: list[tuple[str | int, ...]] = []
    for each in conditions:
        if each.left not in ends:
            drawn.append(together(renderer, each.left, seat))
        drawn[-1] += _SIGNS[each.comparison] + together(renderer, each.right, seat)
        is_equation = each.comparison == "==" and isinstance(each.right[0], str)
        ends = [each.right, each.left] if is_equation else [each.right]
    return drawn
