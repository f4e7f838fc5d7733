"""Health checks."""

from fastapi import APIRouter, Request
from starlette.responses import JSONResponse, Response

from app.services.ops import lifecycle
from app.web.request_context import app_context_of

router = APIRouter(tags=["health"])


@router.get("/healthz")
async def alive() -> dict[str, str]:
    """200 while the process lives."""
    return {"status": "ok"}


@router.get("/readyz")
async def ready(request: Request) -> Response:
    """200 while the database takes writes too, else 503."""
    if (fault := await lifecycle.database_fault(app_context_of(request))) is None:
        return JSONResponse({"status": "ok"})
    return JSONResponse({"status": f"the database {fault.state}"}, 503)
