import re

from app.domain.murano.editions import edition_for
from app.web.games.murano import card_text
from app.web.rendering.templates import renderer_for

EDITION = edition_for("lagoon", "standard", 4)


def test_every_character_has_a_text_of_its_own_with_its_figures():
    texts = {card: card_text.character(renderer_for("en"), card, EDITION) for card in EDITION.characters.values()}
    assert len(set(texts.values())) == 40
    for card, text in texts.items():
        assert {card.vp, card.cap, *card.per.values()} - {0, None} <= set(map(int, re.findall(r"\d+", text))), text


def test_every_special_card_has_a_text_of_its_own():
    texts = {card_text.special(renderer_for("en"), card, EDITION) for card in EDITION.specials.values()}
    assert len(texts - {""}) == 15
    assert "The Gold quay gives you 4 gold." in texts
