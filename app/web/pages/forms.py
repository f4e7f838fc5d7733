"""The form for a room's settings, on the front page and in the waiting room."""

from pydantic import BaseModel

from app.domain.catalogue import FRONT_GAME, game_named
from app.domain.room import Room
from app.services.rooms import RoomChoices
from app.web.games import PRESENTERS
from app.web.voice import Voice


class RoomForm(BaseModel):
    # The player's name.
    name: str = ""
    game: str = FRONT_GAME
    room_name: str = ""
    seats: int = 4
    variant: str | None = None
    public: bool = False

    @staticmethod
    def of(room: Room) -> "RoomForm":
        setup = room.setup
        return RoomForm(
            game=setup.game, room_name=room.name, seats=setup.seats, variant=setup.variant, public=room.public
        )

    def choices(self) -> RoomChoices:
        return RoomChoices(self.game, self.seats, self.room_name, self.variant, self.public)

    def context(self, voice: Voice) -> dict[str, object]:
        game = game_named(self.game)
        return {
            "form": self,
            "seat_counts": game.seat_counts,
            "variants": PRESENTERS[game.id].variants(voice),
        }
