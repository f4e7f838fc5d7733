"""Files that pages offer for download."""

from starlette.responses import Response

from app.services.gameplay.records import RecordFile


def record_download(record: RecordFile, room_id: str) -> Response:
    headers = {"content-disposition": f'attachment; filename="{record.game}-{room_id}.json"'}
    return Response(record.model_dump_json(exclude_none=True), media_type="application/json", headers=headers)
