"""Guests, and the caller."""

from fastapi import APIRouter, Request

from app.domain.errors import Invalid
from app.services import guests
from app.services.tokens import new_token
from app.web.api.caller import Caller
from app.web.api.schemas import Guest, Me, MeChanges, NewGuest
from app.web.errors import Why
from app.web.visitor import address_of, site_of

router = APIRouter(tags=["guests"])


@router.post("/guests", status_code=201)
async def create_guest(request: Request, body: NewGuest) -> Guest:
    token = new_token()
    user = await guests.create_guest(site_of(request), body.name, token, address_of(request))
    return Guest(id=user.id, name=user.name, token=token)


@router.get("/me")
async def get_me(caller: Caller) -> Me:
    return Me(id=caller.id, name=caller.name)


@router.patch("/me")
async def change_me(request: Request, caller: Caller, body: MeChanges) -> Me:
    if body.email is not None:
        raise Invalid(Why.NOT_OFFERED, field="email")
    user = caller if body.name is None else await guests.rename(site_of(request), caller, body.name)
    return Me(id=user.id, name=user.name)
