"""The reasons for which a move of Murano is refused. Member names are the API's error codes."""

from app.domain.errors import Reason, translatable


class MoveReason(Reason):
    UNKNOWN_MOVE = translatable("“{text}” is not a move. Moves look like “sail 2 3”, “buy shop” or “end”.")
    MOVE_FORM = translatable("Write this move as “{form}”.")
    UNKNOWN_SPACE = translatable("The ring's quays are numbered 0 to {last}.")
    UNKNOWN_ISLAND = translatable("There is no island “{text}” in this game.")
    UNKNOWN_SITE = translatable("There is no place “{text}” on this board.")
    UNKNOWN_TILE = translatable("There is no such tile as “{text}” to buy.")
    UNKNOWN_PIECE = translatable("There is no such piece as “{text}” in this game.")
    UNKNOWN_COLOUR = translatable("There is no such colour as “{text}” here.")

    SAIL_FIRST = translatable("Sail a ship first.")
    ACT_FIRST = translatable("Take this quay's action, or pass, first.")
    ALREADY_ACTED = translatable("You have already chosen this turn's action.")
    LAY_FIRST = translatable("Lay the street that you drew first.")
    KEEP_FIRST = translatable("Choose among the cards that you drew first.")
    WRONG_QUAY = translatable("Your last ship stopped at a quay with another action.")
    NEEDS_GOLD = translatable("Needs {price} gold; you have {gold}.")

    NO_SHIP_THERE = translatable("There is no ship at that quay.")
    SHIP_HAS_SAILED = translatable("That ship has already sailed this turn.")
    SHIP_MUST_MOVE = translatable("A ship must move at least one quay.")
    SHIP_BLOCKED = translatable("A ship may neither pass another ship nor stop on one.")
    OUT_OF_REACH = translatable("No ship can still reach that quay this turn.")

    PILE_EMPTY = translatable("That pile is empty.")
    HAND_FULL = translatable("You may hold no more tiles. Build one first.")
    STREET_MUST_JOIN = translatable("A street must join one that lies on this island.")
    MUST_MAKE_A_BEAD = translatable("You must make at least one bead.")
    NONE_OF_THAT_TILE = translatable("None of those is left in the pile.")
    DECK_EMPTY = translatable("No characters are left to draw.")
    NOTHING_DRAWN = translatable("You have drawn no cards to choose from.")
    NOT_ON_OFFER = translatable("That card is not among those that you drew.")
    MUST_KEEP_ONE = translatable("You must keep one of the special cards.")

    NO_GONDOLIER = translatable("You have no gondolier in hand.")
    NO_RESERVE = translatable("You have no gondolier in reserve.")
    MOORING_TAKEN = translatable("That mooring is taken.")
    NO_MOORING = translatable("Every mooring is taken.")
    NO_SHOP = translatable("You need a shop of your own on the board.")
    NO_SHOP_THERE = translatable("You own no shop on that island.")

    NO_FACTORY = translatable("You need a glassworks of your own on the board.")
    TOO_FEW_FACTORIES = translatable("Each of your glassworks makes one bead; you have {factories}.")
    BAG_TOO_EMPTY = translatable("Too few beads are left in the bag: {beads}.")
    NEEDS_VP = translatable("Needs {price} VP; you have {vp}.")
    PRODUCE_FIRST = translatable("Beads are sold once, right after producing.")
    SALE_SIZE = translatable("A sale is 1, 2 or 3 beads of one colour.")
    TOO_FEW_BEADS = translatable("Needs {count} of those beads; you have {held}.")

    NOTHING_TO_BUILD = translatable("No streets are left, and you have no tile that can be placed.")
    NO_STREET_DRAWN = translatable("Draw a street first.")
    NO_STREET_SPACE = translatable("Every street space is paved.")
    NOT_A_STREET_SPACE = translatable("A street goes on a street space, not on a plot.")
    NOT_A_PLOT = translatable("A building goes on a plot, not on a street space.")
    SITE_TAKEN = translatable("A tile already lies there.")
    NO_STREET_BESIDE = translatable("A building needs a laid street beside it.")
    TILE_NOT_IN_HAND = translatable("You hold no such tile.")
