"""Finding, following, blocking, inviting and challenging players."""

from dataclasses import asdict

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from app.domain.room import User
from app.services.rooms import invitations
from app.services.users import challenges, members, saved_terms
from app.services.users.members import Group, Member
from app.web.api.auth import CurrentUser, OptionalUser
from app.web.api.schemas import Body, NewRoom, Room
from app.web.api.serializers import choices_of, serialize_room
from app.web.request_context import absolute_url, app_context_of

router = APIRouter(tags=["members"])


class NamedPlayer(BaseModel):
    id: str
    name: str


class ListedPlayer(NamedPlayer):
    url: str
    private: bool = Field(description="Whether the profile is hidden from the caller.")
    online: bool
    following: bool
    blocked: bool


class PlayerList(BaseModel):
    items: list[ListedPlayer]
    next: str | None = Field(description="Pass it as `cursor` for the next page.")


class BlockList(BaseModel):
    items: list[NamedPlayer]


class Terms(NewRoom):
    seats: int = Field(default=2, description="The size of table that `options` are for. A challenge sets its own.")
    auto_start: bool = Field(default=True, description="It starts when the last player takes a seat.")


class NewSavedTerms(Body):
    name: str = Field(description="Terms of the same name are replaced.")
    terms: Terms


class SavedTerms(NewSavedTerms):
    id: str


class SavedTermsList(BaseModel):
    items: list[SavedTerms]


class NewChallenge(Body):
    players: list[str] = Field(description="The ids of one to three players. The room has a seat for each.")
    terms: str | Terms = Field(description="The id of saved terms, or a room's settings.")


class NewInvitation(Body):
    player: str = Field(description="A player's id.")


class Invitation(BaseModel):
    room: str
    inviter: NamedPlayer
    rematch: bool


class InvitationList(BaseModel):
    items: list[Invitation]


@router.get("/players")
async def list_players(
    request: Request, user: OptionalUser, q: str = "", group: Group = Group.ALL, cursor: int = 1
) -> PlayerList:
    """The accounts whose name holds `q`. A private profile is listed only under `following`."""
    found = await members.find(app_context_of(request), user, q, group, cursor)
    items = [_listed(request, each) for each in found.members]
    return PlayerList(items=items, next=str(cursor + 1) if found.has_more else None)


@router.get("/players/{user_id}")
async def get_player(request: Request, user: OptionalUser, user_id: str) -> ListedPlayer:
    return _listed(request, await members.get(app_context_of(request), user, user_id))


@router.put("/me/following/{user_id}", status_code=204)
async def follow_player(request: Request, user: CurrentUser, user_id: str) -> None:
    await members.follow(app_context_of(request), user, user_id)


@router.delete("/me/following/{user_id}", status_code=204)
async def unfollow_player(request: Request, user: CurrentUser, user_id: str) -> None:
    await members.unfollow(app_context_of(request), user, user_id)


@router.get("/me/blocks")
async def list_blocks(request: Request, user: CurrentUser) -> BlockList:
    return BlockList(items=[_named(each) for each in await members.blocked_by(app_context_of(request), user)])


@router.put("/me/blocks/{user_id}", status_code=204)
async def block_player(request: Request, user: CurrentUser, user_id: str) -> None:
    await members.block(app_context_of(request), user, user_id)


@router.delete("/me/blocks/{user_id}", status_code=204)
async def unblock_player(request: Request, user: CurrentUser, user_id: str) -> None:
    await members.unblock(app_context_of(request), user, user_id)


@router.get("/me/terms")
async def list_saved_terms(request: Request, user: CurrentUser) -> SavedTermsList:
    return SavedTermsList(items=[_saved(each) for each in await saved_terms.of_user(app_context_of(request), user)])


@router.post("/me/terms", status_code=201)
async def save_terms(request: Request, user: CurrentUser, body: NewSavedTerms) -> SavedTerms:
    return _saved(await saved_terms.save(app_context_of(request), user, body.name, choices_of(body.terms)))


@router.delete("/me/terms/{terms_id}", status_code=204)
async def delete_saved_terms(request: Request, user: CurrentUser, terms_id: str) -> None:
    await saved_terms.delete(app_context_of(request), user, terms_id)


@router.post("/challenges", status_code=201)
async def challenge_players(request: Request, user: CurrentUser, body: NewChallenge) -> Room:
    """Opens a room with the caller as its host, and invites the players."""
    ctx, terms = app_context_of(request), body.terms
    choices = (await saved_terms.get(ctx, user, terms)).choices if isinstance(terms, str) else choices_of(terms)
    return serialize_room(request, await challenges.challenge(ctx, user, choices, body.players))


@router.post("/rooms/{room_id}/invitations", status_code=201)
async def invite_player(request: Request, user: CurrentUser, room_id: str, body: NewInvitation) -> NamedPlayer:
    return _named(await invitations.invite(app_context_of(request), user, room_id, player_id=body.player))


@router.get("/me/invitations")
async def list_invitations(request: Request, user: CurrentUser) -> InvitationList:
    """To accept one, join its room."""
    received = await invitations.received_by(app_context_of(request), user)
    items = [Invitation(room=room.id, inviter=_named(inviter), rematch=rematch) for room, inviter, rematch in received]
    return InvitationList(items=items)


@router.delete("/me/invitations/{room_id}", status_code=204)
async def decline_invitation(request: Request, user: CurrentUser, room_id: str) -> None:
    await invitations.decline(app_context_of(request), user, room_id)


def _named(user: User) -> NamedPlayer:
    return NamedPlayer(id=user.id, name=user.name)


def _listed(request: Request, member: Member) -> ListedPlayer:
    return ListedPlayer(
        id=member.user.id,
        name=member.user.name,
        url=absolute_url(request, f"/players/{member.user.id}"),
        private=not member.visible,
        online=member.online,
        following=member.followed,
        blocked=member.blocked,
    )


def _saved(saved: saved_terms.SavedTerms) -> SavedTerms:
    return SavedTerms(id=saved.id, name=saved.name, terms=Terms.model_validate(asdict(saved.choices)))
