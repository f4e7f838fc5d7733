import re

import pytest

from app.domain.murano.editions import edition_for
from app.web.games.murano import card_text
from app.web.games.murano.help_text import help_topics
from app.web.i18n.languages import LANGUAGES
from app.web.rendering.templates import renderer_for
from tests.support.random_editions import random_edition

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


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_card_of_a_random_edition_has_a_text_and_keeps_its_name(language):
    for seed in range(6):
        edition = edition_for(random_edition(seed), "standard", 4)
        topics = {topic.id: topic for topic in help_topics(renderer_for(language), edition)}
        for card in (*edition.characters.values(), *edition.specials.values()):
            topic = topics[f"card-{card.id}"]
            assert topic.title == card.name
            assert re.search(r"\d", topic.text)
            assert not re.search(r"_|-\d", topic.text)
