"""The languages on offer, and which one a request gets."""

from functools import lru_cache
from importlib.resources import files

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

ENGLISH = "en"
# Each language's name is written in that language.
LANGUAGES = {ENGLISH: "English", "de": "Deutsch"}
LANGUAGE_COOKIE = "murano_language"


def read_catalogue(language: str) -> Catalog:
    with files("app.web.i18n").joinpath("locales", language, "LC_MESSAGES", "messages.po").open("rb") as file:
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
