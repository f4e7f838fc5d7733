"""Game records as JSON: parsing untrusted files, and writing our own."""

import json
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from app import textfiles
from app.domain.catalogue import game_named, require_rules, with_edition
from app.domain.editions.reading import carried_edition
from app.domain.errors import Conflict, Invalid, Reason, Refusal, translatable
from app.domain.game import Setup
from app.domain.game_session import GameSession
from app.domain.history import all_moves, stand_in_moves
from app.domain.log_entries import PlayedMove
from app.domain.record import Record
from app.domain.room import Room
from app.input_limits import RECORD
from app.services import errors
from app.services.runtime.context import AppContext
from app.services.validation import cause_of

FORMAT = 4


class RecordReason(Reason):
    RECORD_EMPTY = translatable("The record is empty.")
    RECORD_NOT_TEXT = translatable("The record is not text in UTF-8 or UTF-16.")
    RECORD_CUT_OFF = translatable("The record is cut off: it ends in the middle, on line {line}.")
    RECORD_NOT_JSON = translatable("The record is not valid JSON: line {line}, column {column}: {cause}.")
    RECORD_NOT_OBJECT = translatable("This is no game record: it should be one JSON object.")
    RECORD_FIELD = translatable("The record is wrong at {place}: {cause}.")
    AT_MOVE = translatable("move {number}")
    AT_KEY_OF_MOVE = translatable("move {number}, “{key}”")
    RECORD_FORMAT = translatable("The record has format {given}; this version reads up to format {known}.")


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class MoveFile(_Strict):
    seat: int
    move: str
    drew: Annotated[list[str], Field(fail_fast=True)] | None = None


class RecordFile(_Strict):
    format: Annotated[int, Field(ge=1)]
    game: str
    rules: Annotated[int, Field(ge=1)]
    edition: str
    variant: str
    options: dict[str, Any] | None = None
    players: Annotated[list[str], Field(fail_fast=True)]
    setup: Annotated[list[str], Field(fail_fast=True)] | None = None
    moves: Annotated[list[MoveFile], Field(fail_fast=True)]
    left_to_bot: Annotated[list[int], Field(fail_fast=True)] | None = None
    edition_file: dict[str, Any] | None = None
    adjudicated: bool | None = None
    stand_in_moves: Annotated[list[int], Field(fail_fast=True)] | None = None
    out_of_time: Annotated[list[int], Field(fail_fast=True)] | None = None


async def record_of(ctx: AppContext, room_id: str) -> RecordFile:
    cached = await ctx.rooms.get_current(room_id)
    session = cached.session
    if session is None or not session.is_over:
        raise Conflict(errors.CommonReason.NOT_FINISHED)
    return file_of(record_from(cached.room, session))


def record_from(room: Room, session: GameSession) -> Record:
    """Returns the full record, including secret moves."""
    moves = tuple(all_moves(session.history))
    return Record(
        room.setup,
        room.names,
        session.setup_draws,
        moves,
        session.left_to_bot,
        session.table_status.adjudicated,
        stand_in_moves=stand_in_moves(session.history),
        out_of_time=session.out_of_time,
    )


def file_of(record: Record) -> RecordFile:
    setup = record.setup
    return RecordFile(
        # Format 2 adds only `left_to_bot`, 3 `edition_file` and 4 `adjudicated`. The lowest that fits keeps older
        # programs working. `out_of_time` needs no format, since a program that ignores it gets the same result.
        format=4 if record.adjudicated else 3 if setup.edition_file else 2 if record.left_to_bot else 1,
        game=setup.game,
        rules=setup.rules,
        edition=setup.edition,
        variant=setup.variant,
        options=dict(setup.options) or None,
        players=list(record.players),
        setup=list(record.setup_draws),
        moves=[MoveFile(seat=seat, move=move, drew=[*drew] or None) for seat, move, drew in record.moves],
        left_to_bot=sorted(record.left_to_bot) or None,
        edition_file=setup.edition_file.data if setup.edition_file else None,
        adjudicated=record.adjudicated or None,
        stand_in_moves=sorted(record.stand_in_moves) or None,
        out_of_time=sorted(record.out_of_time) or None,
    )


def file_name(record: RecordFile, room_id: str) -> str:
    return f"{record.game}-{room_id}.json"


def read_record(data: bytes, max_moves: int | None = None) -> Record:
    content = _parse(data)
    if not isinstance(content, dict):
        raise Invalid(RecordReason.RECORD_NOT_OBJECT)
    # A newer format, or newer rules, may have another shape altogether.
    if isinstance(given := content.get("format"), int) and given > FORMAT:
        raise Invalid(RecordReason.RECORD_FORMAT, given=given, known=FORMAT)
    if isinstance(name := content.get("game"), str) and isinstance(given := content.get("rules"), int) and given > 0:
        require_rules(game_named(name), given)
    if max_moves is not None and isinstance(listed := content.get("moves"), list) and len(listed) > max_moves:
        raise Invalid(errors.CommonReason.TOO_MANY_MOVES, most=max_moves)
    if content.get("format") == 1:
        # Format 1 does not know this key, and unknown keys are ignored.
        content.pop("left_to_bot", None)
    if content.get("format") in (1, 2):
        content.pop("edition_file", None)
    if content.get("format") in (1, 2, 3):
        content.pop("adjudicated", None)
    try:
        file = RecordFile.model_validate(content)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Invalid(
            RecordReason.RECORD_FIELD, place=_error_location(fault["loc"]), cause=cause_of(fault["type"])
        ) from None
    game = game_named(file.game)
    setup = Setup(game.id, file.rules, file.edition, file.variant, len(file.players), file.options or {})
    if file.edition_file is not None:
        setup = with_edition(setup, carried_edition(file.edition_file))
    moves = tuple(PlayedMove(each.seat, each.move, tuple(each.drew or ())) for each in file.moves)
    return Record(
        setup,
        tuple(file.players),
        tuple(file.setup or ()),
        moves,
        frozenset(file.left_to_bot or ()),
        bool(file.adjudicated),
        stand_in_moves=frozenset(file.stand_in_moves or ()),
        out_of_time=frozenset(file.out_of_time or ()),
    )


def _parse(data: bytes) -> object:
    RECORD.check_size(len(data))
    try:
        text = textfiles.decode(data).rstrip()
        if not text:
            raise Invalid(RecordReason.RECORD_EMPTY)
        RECORD.check_json(text.encode())
        return json.loads(text)
    except UnicodeDecodeError as error:
        if error.reason in ("unexpected end of data", "truncated data"):
            raise Invalid(RecordReason.RECORD_CUT_OFF, line=data.count(b"\n") + 1) from None
        raise Invalid(RecordReason.RECORD_NOT_TEXT) from None
    except json.JSONDecodeError as error:
        if _ends_early(error):
            raise Invalid(RecordReason.RECORD_CUT_OFF, line=error.lineno) from None
        raise Invalid(RecordReason.RECORD_NOT_JSON, line=error.lineno, column=error.colno, cause=error.msg) from None


def _ends_early(error: json.JSONDecodeError) -> bool:
    rest = error.doc[error.pos :]
    in_a_word = any(word.startswith(rest) for word in ("true", "false", "null", "-", "."))
    in_an_exponent = rest.lower() in ("e", "e+", "e-")
    in_an_escape = error.msg.startswith("Invalid \\uXXXX") and '"' not in rest
    return error.msg.startswith("Unterminated string") or in_a_word or in_an_exponent or in_an_escape


def _error_location(location: tuple[int | str, ...]) -> str | Refusal:
    match location:
        case ("moves", int(index)):
            return Refusal(RecordReason.AT_MOVE, number=index + 1)
        case ("moves", int(index), key, *_):
            return Refusal(RecordReason.AT_KEY_OF_MOVE, number=index + 1, key=key)
        case _:
            return f"“{location[0]}”"
