"""Standing orders, and passing phases ahead of time."""

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field

from app.services.gameplay import standing_orders
from app.services.gameplay.standing_orders import OrderSheet
from app.web.api.auth import CurrentUser
from app.web.request_context import app_context_of

router = APIRouter(prefix="/rooms/{room_id}/orders", tags=["orders"])


class NewOrders(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    standing: dict[str, str] = Field(default={}, description="One that is left out has the room's default.")
    passes: list[str] = Field(default=[], fail_fast=True, description="The phases to pass, from `coming`.")


class Orders(BaseModel):
    standing: dict[str, str] = Field(description="Each order, with the choice that holds now.")
    choices: dict[str, list[str]] = Field(description="Each order, with what may be chosen.")
    passes: list[str]
    coming: list[str] = Field(description="The phases that may be passed ahead of time, as `ROUND.PHASE`.")


@router.get("")
async def get_orders(request: Request, user: CurrentUser, room_id: str) -> Orders:
    """The caller's own: nobody sees another's."""
    return _serialize(await standing_orders.get(app_context_of(request), user, room_id))


@router.put("")
async def give_orders(request: Request, user: CurrentUser, room_id: str, body: NewOrders) -> Orders:
    """Replaces them all. They also answer a question that is already waiting."""
    return _serialize(await standing_orders.save(app_context_of(request), user, room_id, body.standing, body.passes))


def _serialize(sheet: OrderSheet) -> Orders:
    return Orders(
        standing=dict(sheet.choices),
        choices={order.key: list(order.choices) for order in sheet.standing},
        passes=list(sheet.passes),
        coming=[phase.key for phase in sheet.coming],
    )
