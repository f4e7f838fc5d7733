"""The languages on offer, and which one a request gets."""

from functools import lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

ENGLISH = "en"
LANGUAGE_COOKIE = "murano_language"


def catalogue_file(language: str) -> Traversable:
    return files("app.web.i18n").joinpath("locales", language, "LC_MESSAGES", "messages.po")


def find_languages() -> dict[str, str]:
    """English and each language that has a catalogue, with its name in that language."""
    folders = sorted(folder.name for folder in files("app.web.i18n").joinpath("locales").iterdir())
    codes = [ENGLISH, *(code for code in folders if catalogue_file(code).is_file())]
    return {code: (Locale.parse(code).display_name or code).capitalize() for code in codes}


LANGUAGES = find_languages()


def read_catalogue(language: str) -> Catalog:
    with catalogue_file(language).open("rb") as file:
        return read_po(file, locale=language)


@lru_cache(maxsize=256)
def preferred_language(accept_language: str) -> str:
    """Picks the best supported language for an Accept-Language header, such as `de-AT,de;q=0.9,en;q=0.5`."""
    best, best_weight = ENGLISH, 0.0
    for entry in accept_language.lower().replace(" ", "").split(","):
        tag, _, quality = entry.partition(";q=")
        try:
            weight = float(quality or 1)
        except ValueError:
            continue
        if (language := tag.partition("-")[0]) in LANGUAGES and weight > best_weight:
            best, best_weight = language, weight
    return best
