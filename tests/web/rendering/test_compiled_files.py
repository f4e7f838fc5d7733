from gettext import GNUTranslations
from io import BytesIO

import pytest
from jinja2.bccache import FileSystemBytecodeCache

from app.web.rendering import compiled_files


@pytest.fixture
def translate(tmp_path, monkeypatch):
    """Saves a Dutch catalogue, and reads it as a new process would."""
    source = tmp_path / "locales/nl/LC_MESSAGES/messages.po"
    source.parent.mkdir(parents=True)
    monkeypatch.setattr("app.web.i18n.languages.files", lambda _: tmp_path)
    monkeypatch.setattr(compiled_files, "bytecode_cache", lambda: FileSystemBytecodeCache(str(tmp_path / "cache")))

    def translate(word):
        source.write_text(f'msgid "Gold"\nmsgstr "{word}"\n')
        return GNUTranslations(BytesIO(compiled_files.compiled_catalogue.__wrapped__("nl"))).gettext("Gold")

    return translate


def test_a_catalogue_is_compiled_again_only_when_it_has_changed(tmp_path, monkeypatch, translate):
    (tmp_path / "cache").mkdir()
    assert (translate("Geld"), translate("Goud")) == ("Geld", "Goud")
    monkeypatch.delattr(compiled_files, "write_mo")
    assert translate("Goud") == "Goud"


def test_a_catalogue_needs_no_folder_to_be_kept_in(translate):
    assert translate("Goud") == "Goud"
