"""The front page's form for a game on one device."""

from pydantic import BaseModel

from app.domain.catalogue import DEFAULT_GAME
from app.domain.room import User
from app.web.i18n.translator import Translator


class PassAndPlayForm(BaseModel):
    game: str = DEFAULT_GAME
    players: int = 2
    # By seat. A blank one stands for the default name.
    names: list[str] = []
    # Open the waiting room, for bots, settings and players elsewhere, instead of starting at once.
    wait: bool = False

    def typed_name(self, seat: int) -> str:
        return self.names[seat] if seat < len(self.names) else ""

    @staticmethod
    def default_name(translator: Translator, user: User | None, seat: int) -> str:
        if seat == 0 and user is not None and user.name != translator.gettext("Guest"):
            return user.name
        return translator.gettext("Player {number}", number=seat + 1)

    def chosen_names(self, translator: Translator, user: User | None) -> list[str]:
        return [
            self.typed_name(seat).strip() or self.default_name(translator, user, seat) for seat in range(self.players)
        ]
