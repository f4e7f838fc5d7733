import shutil
from gettext import NullTranslations
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import read_po

from app.domain.catalogue import new_setup
from app.domain.murano.editions import EDITIONS, VARIANTS, edition_for
from app.domain.murano.events import Bought
from app.web.games.murano import card_text, names
from app.web.games.registry import PRESENTERS
from app.web.i18n.languages import ENGLISH, LANGUAGES, find_languages, preferred_language, read_catalogue
from app.web.rendering.table_log import event_line
from app.web.rendering.templates import Renderer, renderer_for

ROOT = Path(__file__).parents[3]
TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]
EDITION = edition_for(next(iter(EDITIONS)), VARIANTS[0], 4)
GERMAN = renderer_for("de")


@pytest.fixture(scope="module")
def in_use(tmp_path_factory):
    template = tmp_path_factory.mktemp("messages") / "messages.pot"
    CommandLineInterface().run(
        ["pybabel", "-q", "extract", "-F", str(ROOT / "babel.cfg"), "-o", str(template), str(ROOT)]
    )
    with template.open("rb") as file:
        return {(message.context, message.id) for message in read_po(file) if message.id}


@pytest.fixture(scope="module", params=TRANSLATED)
def entries(request):
    return [message for message in read_catalogue(request.param) if message.id]


def test_a_compiled_catalogue_beside_the_translations_is_ignored(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "app/web/i18n/locales", tmp_path / "locales")
    (tmp_path / "locales/de/LC_MESSAGES/messages.mo").write_bytes(b"\xde\x12\x04\x95 stale")
    monkeypatch.setattr("app.web.i18n.languages.files", lambda _: tmp_path)
    assert read_catalogue("de")["Last backup"].string == "Letzte Sicherung"


def test_a_new_catalogue_is_all_that_a_new_language_needs(tmp_path, monkeypatch):
    (tmp_path / "locales/nl/LC_MESSAGES").mkdir(parents=True)
    (tmp_path / "locales/nl/LC_MESSAGES/messages.po").touch()
    (tmp_path / "locales/.DS_Store").touch()
    monkeypatch.setattr("app.web.i18n.languages.files", lambda _: tmp_path)
    assert find_languages() == {"en": "English", "nl": "Nederlands"}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_every_message_in_use_is_translated(in_use, entries):
    translated = {(entry.context, entry.id) for entry in entries if all(forms(entry.string))}
    assert in_use - translated == set()


def test_no_translation_is_fuzzy(entries):
    assert [entry.id for entry in entries if entry.fuzzy] == []


def test_no_translation_outlives_its_message(in_use, entries):
    assert {(entry.context, entry.id) for entry in entries} - in_use == set()


def test_translations_keep_the_placeholders_of_their_messages(entries):
    wrong = []
    for entry in entries:
        expected = placeholders(" ".join(forms(entry.id)))
        for index, text in enumerate(forms(entry.string)):
            optional = {"n"} if entry.pluralizable and index == 0 else set()
            if text and not expected - optional <= placeholders(text) <= expected:
                wrong.append((entry.id, text))
    assert wrong == []


def test_a_word_with_two_meanings_is_translated_by_its_context():
    assert GERMAN.pgettext("turn order", "Order") == "Folge"
    assert GERMAN.pgettext("unknown context", "Order") == "Order"


def test_a_template_passes_the_context_and_escapes_the_facts():
    class Bracketed(NullTranslations):
        def pgettext(self, context, message):
            return f"[{context}] {message}"

    template = Renderer("de", Bracketed())._templates.from_string('{{ pgettext("verb", "Report {name}", name="<b>") }}')
    assert template.render() == "[verb] Report &lt;b&gt;"


@pytest.mark.parametrize("language", TRANSLATED)
def test_quay_names_and_the_free_tag_fit_their_plaques(language):
    gettext = renderer_for(language).gettext
    assert [name for name in map(gettext, names.QUAYS.values()) if len(name) > 10] == []
    assert len(gettext("free")) <= 7


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("de", "de"),
        ("de-AT,de;q=0.9,en;q=0.5", "de"),
        ("DE-ch", "de"),
        ("en-GB,en;q=0.9,de;q=0.8", "en"),
        ("en;q=0.4, de; q=0.7", "de"),
        ("ja-JP,ja;q=0.9,de;q=0.2", "de"),
        ("it-CH,fr;q=0.9", "it"),
        ("de,en", "de"),
        ("en,de", "en"),
        ("de;q=0", "en"),
        ("de;q=much", "en"),
        ("ja", "en"),
        ("*", "en"),
        ("", "en"),
    ],
)
def test_a_browser_gets_the_language_that_it_wants_most_or_else_english(header, language):
    assert preferred_language(header) == language


@pytest.mark.parametrize(
    ("card", "name", "text"),
    [
        ("doge", "Doge", "14 SP, wenn es auf der Insel mindestens 4 Paläste gibt."),
        ("surveyor", "Landvermesser", "13 SP, wenn es auf der Insel keinerlei freie Bauplätze gibt."),
        ("florist", "Blumenhändlerin", "2 SP pro roten Kunden. Höchstens 14 SP."),
        ("mosaicist", "Mosaiklegerin", "Nur auf San Donato: 2 SP pro Gebäude. Höchstens 16 SP."),
        (
            "herald",
            "Herold",
            "12 SP, wenn es auf der Insel genauso viele Glashütten wie Wappen und mindestens 1 Glashütte gibt.",
        ),
    ],
)
def test_a_character_reads_as_a_german_sentence(card, name, text):
    character = EDITION.characters[card]
    assert (GERMAN.gettext(character.name), card_text.character(GERMAN, character, EDITION)) == (name, text)


def test_a_special_card_gives_its_new_price_in_german():
    assert card_text.special(GERMAN, EDITION.specials["tall-chimney"], EDITION) == "Jede Perle kostet dich 1 SP."


@pytest.mark.parametrize(
    ("language", "tile", "text"),
    [
        ("it", "shop-red", "Ha comprato una bottega rossa per 2 oro."),
        ("fr", "special", "A acheté un bâtiment spécial pour 2 or."),
        ("es", "palace-2", "Compró un palacio con 2 escudos por 2 de oro."),
    ],
)
def test_a_building_in_the_log_has_its_own_article(language, tile, text):
    narrator = PRESENTERS["murano"].narrator(new_setup("murano", 2))
    assert event_line(renderer_for(language), narrator, Bought(tile, 2)).text == text
