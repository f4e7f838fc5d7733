"""The weights of Serenissima's evaluation. Amounts are in prosperity points; shares run from 0 to 1."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Weights:
    """The field names are public, because `murano_game.bot_named(...).weights` exposes them."""

    # The share of a rival's loss that counts as our gain. It is divided among the rivals.
    spite: float = 0.8
    # The extra value of a ducat, as a share, when the seat has no cash.
    thrift: float = 0.5
    # The value of a sailor while rounds are left.
    sailor: float = 0.12
    # The value of a galley for each round left, and the factor by which each further galley is worth less.
    galley: float = 1.0
    further_galley: float = 0.85
    # The highest cost of losing a galley. It is capped because another can be built.
    wreck: float = 3.0
    # The value, for each round left, of a first port that can build galleys.
    shipyard: float = 0.25

    # The exponents of a port's value as its warehouse fills (higher means later), for other ports and capitals.
    filling: float = 1.3
    capital_filling: float = 1.0
    # The rounds that it takes to deliver each missing good.
    rounds_a_good: float = 1.0
    # The probability that a port taken early is still ours at the end.
    keep: float = 0.6
    # The probability that a neutral port which we supply becomes ours.
    claim: float = 0.6

    # The factors on an unsold good's value: once for the delay, once for each further zone to its buyer, and once for
    # each other galley of ours with the same good.
    later: float = 0.7
    distance: float = 0.85
    glut: float = 0.85
    # The share counted of the goods that can be loaded at a port, and of the best gain at the next port.
    fresh: float = 0.7
    onward: float = 0.3
    # The penalty for a crew of one instead of two, and the bonus for a third sailor.
    crawl: float = 0.8
    third_sailor: float = 0.15

    # The probability that a rival in range attacks our port, early in the game and in the last round.
    raid: float = 0.3
    last_raid: float = 0.7
    # The probability that a rival not yet in range attacks it later.
    distant_raid: float = 0.08
    # The probability that a stronger galley in range attacks ours, and that a rival lets us pass.
    ambush: float = 0.4
    trust: float = 0.2
    # The factors on a fight's winnings, on the loss from being attacked, and on a crew's use against galleys.
    daring: float = 1.0
    fear: float = 1.5
    hunting: float = 0.3

    # The highest bid in coins, and whether the bot tries to beat the rivals' bids of the round before.
    highest_bid: int = 1
    outbids: bool = False
    # Whether galleys join to attack a port, and whether the bot refuses passage and quotes high prices.
    storms: bool = False
    blockades: bool = True
    # The standard deviation of the noise added to each zone's value.
    misjudgement: float = 0.0


NORMAL = Weights()
EASY = replace(NORMAL, misjudgement=1.6, highest_bid=0, blockades=False)
HARD = replace(NORMAL, storms=True, highest_bid=6, outbids=True)
