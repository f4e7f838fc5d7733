"""The events that Murano's moves report. `gold` and `vp` are what the mover gained, and `price` what they paid."""

from dataclasses import dataclass

from app.domain.game import Event


@dataclass(frozen=True, slots=True)
class Sailed(Event):
    origin: int
    to: int
    price: int


@dataclass(frozen=True, slots=True)
class Passed(Event):
    gold: int


@dataclass(frozen=True, slots=True)
class TookGold(Event):
    gold: int


@dataclass(frozen=True, slots=True)
class Bought(Event):
    tile: str
    price: int


@dataclass(frozen=True, slots=True)
class DrewCharacters(Event):
    count: int


@dataclass(frozen=True, slots=True)
class DrewSpecials(Event):
    count: int


@dataclass(frozen=True, slots=True)
class SawCards(Event):
    """The cards drawn. Only the mover sees this event."""

    cards: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class KeptCharacter(Event):
    price: int


@dataclass(frozen=True, slots=True)
class KeptNone(Event):
    pass


@dataclass(frozen=True, slots=True)
class KeptSpecial(Event):
    card: str


@dataclass(frozen=True, slots=True)
class Moored(Event):
    island: str
    colour: str
    price: int


@dataclass(frozen=True, slots=True)
class Hired(Event):
    price: int


@dataclass(frozen=True, slots=True)
class Dismissed(Event):
    gold: int


@dataclass(frozen=True, slots=True)
class TookIncome(Event):
    island: str
    gold: int


@dataclass(frozen=True, slots=True)
class Produced(Event):
    beads: tuple[str, ...]
    vp: int


@dataclass(frozen=True, slots=True)
class Sold(Event):
    colour: str
    count: int
    gold: int


@dataclass(frozen=True, slots=True)
class Paved(Event):
    tile: str


@dataclass(frozen=True, slots=True)
class Laid(Event):
    tile: str
    site: str
    gold: int


@dataclass(frozen=True, slots=True)
class Built(Event):
    tile: str
    site: str
    vp: int


@dataclass(frozen=True, slots=True)
class EndedTurn(Event):
    pass


@dataclass(frozen=True, slots=True)
class LastRoundBegan(Event):
    pass
