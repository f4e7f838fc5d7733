from app.domain.murano.characters import worth_by_island
from tests.support.murano import new, with_tiles

TOWN = with_tiles(
    new(4, beads=("blue", "red", "red", "red", "red")),
    a2="street-red-red",
    b2="street-red-blue",
    c2="street-grey",
    d2="street",
    a1=("factory", 0),
    b1=("shop-red", 0),
    c1=("shop-blue", 1),
    d1="palace-1",
    a3="special",
)
WORTH_IN_TOWN = {
    "herald": 12, "architect": 0, "landlord": 5, "hermit": 0, "draper": 4, "dyer": 4, "silversmith": 0, "poet": 0,
    "astronomer": 10, "master-blower": 11, "shopkeeper": 0, "merchant": 0, "cardinal": 18, "gardener": 0, "admiral": 6,
    "jeweller": 12, "countess": 3, "genealogist": 2, "painter": 12, "florist": 6, "fishmonger": 2, "baker": 2,
    "juggler": 5, "stoker": 4, "pilgrim": 6, "mask-maker": 0, "surveyor": 0, "fisherman": 10, "doge": 0, "abbess": 12,
    "matchmaker": 4, "physician": 0, "lamplighter": 0, "mosaicist": 10, "bell-ringer": 0, "apothecary": 0,
    "shipwright": 0, "ferryman": 0, "sand-carrier": 0, "net-mender": 0,
}  # fmt: skip


def worths(card, holder=0):
    return worth_by_island(TOWN.table.edition.characters[card], TOWN.table, holder)


def test_every_character_counts_what_its_card_says():
    assert {card: worths(card)[0] for card in TOWN.table.edition.characters} == WORTH_IN_TOWN


def test_own_and_rival_are_seen_from_the_holder():
    assert [worths("landlord", holder)[0] for holder in range(3)] == [5, 4, 3]


def test_beads_count_on_any_island_but_only_for_their_holder():
    assert (worths("admiral"), worths("admiral", holder=1)) == ((6,) * 6, (0,) * 6)


def test_a_character_tied_to_an_island_scores_only_there():
    assert worths("bell-ringer") == (0, 3, 0, 0, 0, 0)
