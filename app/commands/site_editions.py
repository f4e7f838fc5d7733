"""`murano edition list`, `add` and `retire`, and finding an edition that a command names among the site's."""

from app.commands.admin import with_context
from app.domain.editions.file import EditionFile
from app.services.admin import editions
from app.services.editions import site_editions
from app.services.errors import NotFound
from app.services.ops import lifecycle
from app.settings import load_settings


def stored_edition(edition_id: str, version: int | None = None) -> EditionFile | None:
    """None if the site has no such edition. Without a database, it creates none."""
    settings = load_settings()
    if not lifecycle.has_database(settings):
        return None
    try:
        return with_context(settings, lambda ctx: site_editions.file_of(ctx, edition_id, version))
    except NotFound as missing:
        if missing.reason is site_editions.SiteEditionReason.NO_SUCH_VERSION:
            raise
        return None


def print_list() -> None:
    rows = [("ID", "GAME", "VERSION", "STATUS", "NAME")]
    for each in with_context(load_settings(), site_editions.list_all):
        marks = {"default": each.is_default, "rated": each.rated, "retired": each.retired}
        status = ",".join(mark for mark, holds in marks.items() if holds) or "-"
        rows.append((each.id, each.game, str(each.version.number) if each.version else "built-in", status, each.name))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def add(file: EditionFile) -> None:
    edition, is_new = with_context(load_settings(), lambda ctx: editions.add(ctx, None, file))
    if not is_new or edition.version is None:
        print(f"This site has {file.name} ({file.id}) already. It is on offer for new rooms.")
    elif edition.version.number == 1:
        print(f"{file.name} ({file.id}) is on offer for new rooms.")
    else:
        print(f"{file.name} ({file.id}) is now at version {edition.version.number}. Existing games keep theirs.")


def retire(edition_id: str) -> None:
    with_context(load_settings(), lambda ctx: editions.set_retired(ctx, None, edition_id, True))
    print("The edition is no longer offered for new rooms. Its games go on.")
