"""Every message that players can see. `python -m tests.support.messages` brings the translations up to date."""

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from app.domain.murano.editions import EDITIONS, VARIANTS, edition_for
from app.paths import TEMPLATES
from app.web.languages import ENGLISH, LANGUAGES

APP = TEMPLATES.parent / "app"
TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]
_KEYWORDS = {"_": None, "translatable": None, "say": None, "plural": (1, 2), "ngettext": (1, 2), "Noun": (1, 2)}


def messages_in_use():
    catalog = Catalog()
    for folder, method in ((APP, ("**.py", "python")), (TEMPLATES, ("**.html", "jinja2"))):
        for _, _, message, _, _ in extract_from_dir(folder, [method], {"**.html": {"silent": "false"}}, _KEYWORDS):
            catalog.add(message)
    for edition in (edition_for(each, VARIANTS[0], 4) for each in EDITIONS):
        for card in (*edition.characters.values(), *edition.specials.values()):
            catalog.add(card.name)
    return catalog


def po_file(language):
    return APP / "web" / "translations" / f"{language}.po"


def translations(language):
    with po_file(language).open("rb") as file:
        return read_po(file, locale=language)


if __name__ == "__main__":
    for language in TRANSLATED:
        catalog = translations(language)
        catalog.update(messages_in_use(), no_fuzzy_matching=True, update_creation_date=False)
        with po_file(language).open("wb") as file:
            write_po(file, catalog, width=0, no_location=True, ignore_obsolete=True)
        print(f"{language}: {sum(not all(m.string if m.pluralizable else [m.string]) for m in catalog if m.id)} to do")
