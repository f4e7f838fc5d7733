"""The presenter of each game in the catalogue."""

from app.web.games.commentator import Commentator
from app.web.games.murano import MuranoPresenter
from app.web.games.murano import house_rules as murano_rules
from app.web.games.murano.commentary import MuranoCommentator
from app.web.games.murano.editor import MuranoEditor
from app.web.games.murano.plan import render_plan
from app.web.games.presenter import FormEditor, HouseRuleWords, PlanRenderer, Presenter
from app.web.games.serenissima import SerenissimaPresenter
from app.web.games.serenissima import house_rules as serenissima_rules
from app.web.games.serenissima.commentary import SerenissimaCommentator

PRESENTERS: dict[str, Presenter] = {"murano": MuranoPresenter(), "serenissima": SerenissimaPresenter()}
# The games whose players can try pieces on the board.
PLANNERS: dict[str, PlanRenderer] = {"murano": render_plan}
# The games that have an edition format.
HOUSE_RULES: dict[str, HouseRuleWords] = {"murano": murano_rules.WORDS, "serenissima": serenissima_rules.WORDS}
# The games whose editions are edited in forms. Any other is edited as text.
FORM_EDITORS: dict[str, FormEditor] = {"murano": MuranoEditor()}
TITLES = {game: presenter.title for game, presenter in PRESENTERS.items()}
COMMENTATORS: dict[str, Commentator] = {"murano": MuranoCommentator(), "serenissima": SerenissimaCommentator()}
