"""The game that a review's URL names: a room or an upload. Routes get either through one dependency."""

from typing import Annotated

from fastapi import Depends, Request

from app.services.gameplay.history import Timeline
from app.services.reviews.games import Subject
from app.web.i18n.translator import Translator
from app.web.pages.gameplay.history import UPLOAD_PATH
from app.web.rendering.waiting_room import room_title

OF_ROOM, OF_UPLOAD = "/rooms/{room_id}/review", UPLOAD_PATH + "/{upload_id}/review"


async def _subject_of(request: Request) -> Subject:
    upload_id = request.path_params.get("upload_id")
    return Subject(request.path_params["room_id"]) if upload_id is None else Subject(upload_id, is_upload=True)


RequestedSubject = Annotated[Subject, Depends(_subject_of)]


def review_path(subject: Subject) -> str:
    return OF_UPLOAD.format(upload_id=subject.id) if subject.is_upload else OF_ROOM.format(room_id=subject.id)


def table_path(subject: Subject) -> str | None:
    return None if subject.is_upload else f"/rooms/{subject.id}"


def title_of(translator: Translator, subject: Subject, timeline: Timeline) -> str:
    return translator.gettext("An uploaded game") if subject.is_upload else room_title(translator, timeline.room)
