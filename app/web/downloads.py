"""Files that pages offer for download."""

from collections.abc import AsyncIterator

from starlette.responses import Response, StreamingResponse

from app.services.gameplay.records import RecordFile, file_name


def record_download(record: RecordFile, room_id: str) -> Response:
    headers = {"content-disposition": f'attachment; filename="{file_name(record, room_id)}"'}
    return Response(record.model_dump_json(exclude_none=True), media_type="application/json", headers=headers)


def archive_download(parts: AsyncIterator[bytes], user_id: str) -> Response:
    headers = {"content-disposition": f'attachment; filename="games-{user_id}.zip"'}
    return StreamingResponse(parts, media_type="application/zip", headers=headers)
