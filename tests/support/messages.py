"""Every message that players can see.

`python -m tests.support.messages PART` adds those without a translation to PART.po, and drops its unused ones.
"""

import sys

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from app.domain.murano.editions import EDITIONS, VARIANTS, edition_for
from app.paths import TEMPLATES
from app.web.languages import ENGLISH, LANGUAGES

APP = TEMPLATES.parent / "app"
TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]
_KEYWORDS = {"_": None, "translatable": None, "gettext": None, "ngettext": (1, 2), "Noun": (1, 2)}


def messages_in_use():
    catalog = Catalog()
    for folder, method in ((APP, ("**.py", "python")), (TEMPLATES, ("**", "jinja2"))):
        for _, _, message, _, _ in extract_from_dir(folder, [method], {"**": {"silent": "false"}}, _KEYWORDS):
            catalog.add(message)
    for edition in (edition_for(each, VARIANTS[0], 4) for each in EDITIONS):
        for card in (*edition.characters.values(), *edition.specials.values()):
            catalog.add(card.name)
    return catalog


def parts(language):
    found = {}
    for path in sorted((APP / "web" / "translations" / language).glob("*.po")):
        with path.open("rb") as file:
            found[path.stem] = read_po(file, locale=language)
    return found


def translations(language):
    return [message for part in parts(language).values() for message in part]


def update(language, name):
    others, wanted = parts(language), messages_in_use()
    catalog = others.pop(name, None) or Catalog(locale=language)
    for other in others.values():
        for message in other:
            wanted.delete(message.id)
    catalog.update(wanted, no_fuzzy_matching=True)
    with (APP / "web" / "translations" / language / f"{name}.po").open("wb") as file:
        file.write(f"# {LANGUAGES[language]}. Translated by a language model.\n\n".encode())
        write_po(file, catalog, width=0, no_location=True, ignore_obsolete=True, omit_header=True)
    return sum(not all(each.string if each.pluralizable else [each.string]) for each in catalog if each.id)


if __name__ == "__main__":
    for language in TRANSLATED:
        print(f"{language}: {update(language, sys.argv[1])} to do")
