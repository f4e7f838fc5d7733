"""The reasons for which a move of Serenissima is refused. Member names are the API's error codes."""

from app.domain.errors import Reason, translatable


class MoveReason(Reason):
    UNKNOWN_MOVE = translatable("“{text}” is not a move. Moves look like “bid 200”, “sail 1 ragusa” or “end”.")
    MOVE_FORM = translatable("Write this move as “{form}”.")
    UNKNOWN_GALLEY = translatable("There is no galley {number} on the board.")
    UNKNOWN_ZONE = translatable("There is no zone “{text}” on this map.")
    UNKNOWN_PORT = translatable("There is no port “{text}” on this map.")

    NOW_BID = translatable("Now is the time to bid for the turn order.")
    NOW_PLACE = translatable("Now is the time to pick a place in the turn order.")
    NOW_BUY = translatable("Now is the time to buy and rearrange.")
    NOW_MOVE = translatable("Now is the time to move galleys.")
    NOW_ATTACK = translatable("Now is the time to attack.")
    NOW_CONQUER = translatable("Now is the time to land sailors.")
    NOW_SELL = translatable("Now is the time to sell.")
    QUOTE_FIRST = translatable("Name your price first.")
    PASSAGE_FIRST = translatable("Say first whether the galley may pass.")
    PRIZE_FIRST = translatable("Take the beaten galley as a prize, or let it sink, first.")
    NOT_ASKED = translatable("Nobody has asked you that.")

    NEEDS_DUCATS = translatable("Needs {price} ducats; you have {ducats}.")
    NOT_YOUR_GALLEY = translatable("That galley is not yours.")
    NOT_YOUR_PORT = translatable("That port is not yours.")
    NOT_AT_PORT = translatable("That galley is not at a port.")
    NOT_IN_ZONE = translatable("Both must be in the same zone.")
    GALLEY_FULL = translatable("A galley holds {most}; this one is full.")
    LAST_SAILOR = translatable("A galley always keeps its last sailor.")
    NOT_ABOARD = translatable("That galley carries no such good.")
    GARRISON_EMPTY = translatable("That port has no garrison.")

    BID_IN_COINS = translatable("A bid is a multiple of {coin} ducats.")
    UNKNOWN_PLACE = translatable("The places are numbered 1 to {last}.")
    PLACE_TAKEN = translatable("That place is taken.")

    ASK_FIRST = translatable("Ask the port's owner for a price first.")
    FIXED_PRICE = translatable("Only an opponent's port names a price. Here a good costs {price} ducats.")
    ALREADY_QUOTED = translatable("The price here is {price} ducats.")
    NO_GALLEY_THERE = translatable("You have no galley at that port.")
    NO_GOOD_LEFT = translatable("This good has run out: the box has only {count}.")
    QUOTE_RANGE = translatable("Name a price from {lowest} to {highest} ducats, in steps of {coin}.")

    ALREADY_BUILT = translatable("A port builds one thing a round.")
    GALLEY_MATERIALS = translatable("A galley needs {goods}, produced in the port or in its warehouse.")
    FORT_MATERIALS = translatable("A fort needs {goods}, produced in the port or in its warehouse.")
    NO_GALLEY_LEFT = translatable("All {count} galleys of the box are on the board.")
    NO_FORT_LEFT = translatable("All {count} forts of the box are on the board.")
    HAS_FORT = translatable("That port already has a fort.")
    NO_RECRUITS = translatable("A port hires one sailor a round for each good in its warehouse, which holds {goods}.")
    NO_SAILOR_LEFT = translatable("In this game you get no more sailors once you have {most}.")
    GARRISON_FULL = translatable("In this game a garrison of {most} takes no more sailors.")
    RECRUITS_STAY_ASHORE = translatable("Hired sailors stay ashore until the next round.")
    COMES_WITH_SAILOR = translatable("A galley’s price includes its first sailor.")

    SAME_POST = translatable("Name two different galleys, or a galley and the garrison.")
    GOODS_STAY_ABOARD = translatable("Only sailors move between a galley and a garrison.")
    SWAP_NOT_FULL = translatable("Only two full galleys swap. Where there is room, shift one thing at a time.")
    NO_SWAPS = translatable("Two full galleys cannot swap.")
    SWAP_ALIKE = translatable("Swapping two things of one kind changes nothing.")

    HAS_SAILED = translatable("That galley has finished its move for this round.")
    NOT_READY = translatable("This galley can neither sail nor attack until the next round.")
    NOT_ADJACENT = translatable("A galley moves zone by zone, and that one does not border on its own.")
    BEEN_THERE = translatable("A galley never returns to a zone that it has been in during this move.")

    OWN_TARGET = translatable("You cannot attack your own sailors.")
    PRIZE_CREW = translatable("The most sailors that you can put on this prize is {most}, and the fewest 1.")
    PORT_DEFENDED = translatable("That port has a garrison, which must be beaten first.")
    CAPITAL_STAYS_NEUTRAL = translatable("A capital that nobody plays cannot be taken.")
    PORT_BLOCKADED = translatable("No port can be taken while a rival’s galley is there.")
    ALREADY_YOURS = translatable("You may land sailors only in a port that you are taking.")

    PRODUCED_HERE = translatable("A port does not buy the good that it produces.")
    ALREADY_STORED = translatable("That good is already in the port's warehouse.")
    WAREHOUSE_FULL = translatable("The port's warehouse is full.")


class GoodName(Reason):
    """The goods, as a refusal names them."""

    WINE = translatable("wine")
    IRON = translatable("iron")
    LUMBER = translatable("lumber")
    CLOTH = translatable("cloth")
    GOLD = translatable("gold")
    SPICE = translatable("spice")
    GEMS = translatable("gems")
