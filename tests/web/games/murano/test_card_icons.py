import re
from dataclasses import replace

import pytest
from markupsafe import Markup

from app.domain.murano.counts import COUNTS
from app.domain.murano.edition import Condition, Sets, Steps
from app.domain.murano.editions import edition_for
from app.web.games.murano import card_icons
from app.web.rendering.templates import renderer_for

CARDS = edition_for("lagoon", "standard", 4).characters
BLANK = replace(CARDS["doge"], vp=0, when=())
ENGLISH = renderer_for("en")


def spelled(card):
    """With each icon's symbols in brackets, and a star after each number of points."""
    markup = " ".join(card_icons.rule(ENGLISH, card, 2)).replace("</b>", "*")
    return Markup(re.sub(r'<use href="#(?:count-)?(.*?)"/>', r"[\1]", markup)).striptags()


def test_every_count_of_the_language_has_a_picture_of_its_own_from_the_sprites():
    pictures = [card_icons.count(ENGLISH, name, 0) for name in COUNTS]
    sprites = "".join(map(ENGLISH.page, ("icons.svg", "games/murano/art.svg", "games/murano/counts.svg")))
    assert len(set(pictures)) == len(COUNTS)
    assert set(re.findall(r'href="#(.*?)"', "".join(pictures))) <= set(re.findall(r'id="(.*?)"', sprites))


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        (CARDS["architect"], "16* if [factory]=[palace]=[shop]≥1"),
        (CARDS["herald"], "12* if [factory]=[crest]≥1"),
        (CARDS["master-blower"], "11* if [factory][own-2]≥1 & [factory][rival]=0"),
        (CARDS["hermit"], "10* if [red]+[blue]≤3"),
        (CARDS["bell-ringer"], "3* +4*×[palace][special] max 16"),
        (replace(BLANK, per={"shops": -1, "crests": 2}), "2*×[crest] −1*×[shop]"),
        (replace(BLANK, sets=Sets(5, (("shops", 2), ("gold", 1)))), "5*×(2[shop]1[coin])"),
        (replace(BLANK, steps=Steps("palaces", (1, 4, 9))), "1/4/9* for 1/2/3+ [palace]"),
        (
            replace(BLANK, vp=9, most=("shops",), fewest=("streets",), otherwise=2),
            "9* if most [shop] & fewest [street] else 2*",
        ),
        (replace(BLANK, per={"shops_beside_water": 3}), "3*×[shop] by [water]"),
        (
            replace(BLANK, vp=7, when=(Condition(("own_shops",), ">", ("top_rival_shops",)),)),
            "7* if [shop][own-2]>top [shop][rival]",
        ),
    ],
)
def test_each_form_of_card_is_drawn_from_its_data(card, expected):
    assert spelled(card) == expected
