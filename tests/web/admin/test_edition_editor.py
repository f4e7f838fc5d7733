import html
import json
import re

from app.domain.editions.export import export_edition
from app.domain.editions.reading import read_edition, shipped_editions
from app.domain.murano.editions.format import SHAPE
from app.web.games.murano.editor_words import LABELS, NUMBER_GROUPS

LAGOON = shipped_editions()["lagoon"]
MARKUP = "<img src=x>{0}'\"&"


def state_on(page):
    return json.loads(html.unescape(re.search("data-state='([^']*)'", page.text)[1]))


def imported(http, admin, content):
    return http.post("/admin/drafts/import", files={"file": content}, headers=admin.cookie)


def save(admin, path, data):
    version = state_on(admin.page(path))["version"]
    return admin.submit(f"{path}/save", text=json.dumps(data), game="murano", version=version)


def test_the_forms_have_a_field_for_every_key_of_their_tables():
    for table in ("start", "beads", "production", "rulings", "numbers"):
        assert set(LABELS[table]) == set(SHAPE.keys[table].shape.keys)
    assert sorted(key for keys in NUMBER_GROUPS.values() for key in keys) == sorted(LABELS["numbers"])


def test_names_stay_text_in_the_editor_its_cards_and_its_table(admin):
    path, data = admin.submit("/admin/drafts", edition="lagoon").headers["location"], LAGOON.data
    data |= {"id": "marked", "name": MARKUP}
    for entry in (data["islands"]["donato"], data["characters"]["mosaicist"], data["specials"]["mint"]):
        entry["name"] = MARKUP
    faces = save(admin, path, data).json()["faces"]
    pages = [admin.page(each).text for each in ("/admin/drafts", path, f"{path}/table")]
    for text in (faces["characters"]["mosaicist"], faces["specials"]["mint"], *pages):
        assert "<img src=x" not in text
        assert MARKUP in html.unescape(text)
    assert read_edition(admin.page(f"{path}/file").content).data == data


def test_problems_are_worded_for_the_forms(admin):
    path, data = admin.submit("/admin/drafts", edition="lagoon").headers["location"], LAGOON.data | {"id": "worded"}
    del data["islands"]["donato"]
    [problem] = save(admin, path, data).json()["problems"]
    assert problem["place"] == ["characters", "mosaicist", "island"]
    assert "an island that is gone" in problem["text"]
    data["ring"]["ships"] = []
    assert save(admin, path, data).json()["problems"][0]["text"] == "Tick at least one quay where a ship starts."
    assert admin.page(f"{path}/table?embedded=1").text == ""


def test_only_the_embedded_table_may_be_framed(admin):
    path = admin.submit("/admin/drafts", edition="mediterranean").headers["location"]
    policies = [admin.page(path + each).headers["content-security-policy"] for each in ("", "/table?embedded=1")]
    assert [each.rpartition("frame-ancestors ")[2] for each in policies] == ["'none'", "'self'"]


def test_a_file_with_a_mistake_opens_as_text_and_in_forms_once_it_is_right(http, admin):
    right = export_edition(LAGOON).replace('id = "lagoon"', 'id = "mended"')
    wrong = right.replace('"crew"', '"crwe"')
    path = imported(http, admin, wrong.replace("\n", "\r\n").encode("utf-16")).headers["location"]
    state = state_on(admin.page(path))
    assert ["Did you mean “crew”?" in each["text"] for each in state["problems"]] == [True]
    assert admin.page(f"{path}/file").text == wrong
    assert admin.submit(f"{path}/view", version=state["version"]).status_code == 422

    state = admin.submit(f"{path}/save", text=right, is_toml=1, version=state["version"]).json()
    assert admin.submit(f"{path}/view", version=state["version"]).status_code == 303
    assert 'id="forms"' in admin.page(path).text


def test_a_draft_may_be_as_large_as_an_edition_and_no_larger(http, admin):
    text = export_edition(shipped_editions()["mediterranean"])
    path = imported(http, admin, text.encode()).headers["location"]
    for size, status in ((201_000, 422), (199_000, 200)):
        version = state_on(admin.page(path))["version"]
        padded = text + "#" * (size - len(text.encode()))
        assert admin.submit(f"{path}/save", text=padded, is_toml=1, version=version).status_code == status
    assert "not text" in imported(http, admin, b"\x89PNG\r\n\x1a\n").text
