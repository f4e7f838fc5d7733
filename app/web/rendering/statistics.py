"""What the templates of archives and statistics need besides their data: labels, charts and number formats."""

from functools import cache, lru_cache, partial

from babel.dates import format_date
from babel.numbers import format_decimal, format_percent

from app.services.editions import site_editions
from app.services.runtime.context import AppContext
from app.services.statistics.archive import BOT_PREFIX
from app.services.statistics.player_stats import PlayerStats
from app.web.games.registry import PRESENTERS
from app.web.i18n.translator import Translator
from app.web.rendering.charts import trend_chart

_FULL_ACCURACY = 100
_REMEMBERED_VALUES = 1024


def formats(translator: Translator) -> dict[str, object]:
    return dict(_formats(translator.language))


@cache
def _formats(language: str) -> dict[str, object]:
    """Babel is slow, and a profile has a hundred numbers, most of them small."""
    remembered = lru_cache(_REMEMBERED_VALUES)
    return {
        "day": partial(format_date, locale=language),
        "number": remembered(partial(format_decimal, format="#,##0", locale=language)),
        "decimal": remembered(partial(format_decimal, format="#,##0.0", locale=language)),
        "percent": remembered(partial(format_percent, locale=language)),
    }


async def edition_names(ctx: AppContext, translator: Translator) -> dict[str, str]:
    return {each.id: translator.name(each.name) for each in await site_editions.list_all(ctx)}


async def profile_context(ctx: AppContext, translator: Translator, stats: PlayerStats) -> dict[str, object]:
    """The context for `statistics/player_stats.html`."""
    return formats(translator) | {
        "stats": stats,
        "edition_names": await edition_names(ctx, translator) if len(stats.editions) > 1 else {},
        "source_labels": PRESENTERS[stats.game].sheet_labels(translator),
        "card_name": translator.name,
        "bot_prefix": BOT_PREFIX,
        "score_chart": trend_chart(stats.scores),
        "accuracy_chart": trend_chart(stats.accuracies, _FULL_ACCURACY),
    }
