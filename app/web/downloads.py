"""Files that pages offer for download."""

from collections.abc import AsyncIterator

from starlette.responses import Response, StreamingResponse

from app.services.gameplay.records import RecordFile, file_name


def attachment(name: str) -> dict[str, str]:
    """The header that saves a response as a file. `name` is not escaped, so it must hold no user's text."""
    return {"content-disposition": f'attachment; filename="{name}"'}


def record_download(record: RecordFile, room_id: str) -> Response:
    return Response(
        record.model_dump_json(exclude_none=True),
        media_type="application/json",
        headers=attachment(file_name(record, room_id)),
    )


def archive_download(parts: AsyncIterator[bytes], user_id: str) -> Response:
    return StreamingResponse(parts, media_type="application/zip", headers=attachment(f"games-{user_id}.zip"))
