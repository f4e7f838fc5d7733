import re

from markupsafe import escape

from tests.support.clients import PATIENCE, Person, ok, open_room, start_game

HOSTILE = "<img src=x>\"'&{{7*7}}{name}%s"


def with_cookie_of(person, answer):
    person.cookie = {"cookie": answer.headers["set-cookie"].partition(";")[0]}
    return person


def test_a_guest_types_a_name_creates_a_room_and_is_remembered(stranger):
    answer = stranger.submit("/rooms", name="Zoë", seats=3, variant="preview")
    assert answer.status_code == 303
    assert {"httponly", "samesite=lax"} <= set(answer.headers["set-cookie"].lower().split("; "))
    room = answer.headers["location"]
    assert (stranger.look(room)["seat_count"], stranger.look(room)["variant"]) == (3, "preview")
    assert room not in stranger.page("/").text
    assert room in with_cookie_of(stranger, answer).page("/").text


def test_a_refused_form_says_why_and_keeps_what_was_typed(stranger):
    answer = stranger.submit("/rooms", name=" ", room_name="Friday night")
    assert (answer.status_code, "Please type a name" in answer.text, "Friday night" in answer.text) == (422, True, True)


def test_names_stay_text_on_every_page_and_in_every_frame(http):
    host, guest = Person(http, HOSTILE), Person(http, HOSTILE)
    room = open_room(host, guest, name=HOSTILE, public=True)
    texts = []
    for step in ("start", "resign", None):
        texts += [host.page(path).text for path in ("/", room, f"{room}/seat")]
        with host.table(room) as table:
            texts.append(table.recv(PATIENCE))
        if step:
            ok(host.api("POST", f"{room}/{step}"))
    texts.append(guest.submit(f"{room}/reissue", player=host.id).text)
    assert not any("<img src=x" in text for text in texts)
    assert all(escape(HOSTILE) in text for text in texts[:8])


def test_a_private_link_asks_first_and_then_opens_the_seat(http, stranger):
    room, first, _ = start_game(http)
    link = re.search(rf"{room}/seat/\w+", first.submit(f"{room}/link").text)[0]
    phone = with_cookie_of(stranger, stranger.page(link))
    assert phone.submit(f"{room}/moves", seq=1, move="sail 0 1").status_code == 403
    assert phone.submit(link).headers["location"] == room
    assert phone.submit(f"{room}/moves", seq=1, move="sail 0 1").status_code == 303
    assert phone.page(f"{room}/seat/%00").status_code == 404


def test_a_visitor_without_a_seat_can_do_nothing_in_a_room(ada, stranger):
    room = open_room(ada)
    for action in ("leave", "free", "settings", "start", "resign", "link", "reissue", "moves"):
        assert stranger.submit(f"{room}/{action}", player=ada.id).status_code == 403, action


def test_pages_load_only_our_own_files_under_a_strict_policy(http, stranger):
    for path in ("/", "/rules", start_game(http)[0]):
        page = stranger.page(path)
        assert "default-src 'self'" in page.headers["content-security-policy"]
        assert "unsafe" not in page.headers["content-security-policy"]
        files = set(re.findall(r'<(?:script|link|img)\b[^>]*\b(?:src|href)="([^"]+)"', page.text))
        assert {file.split("/")[1] for file in files} == {"static", "manifest.webmanifest"}
        assert {stranger.page(file).status_code for file in files} == {200}


def test_an_invitation_has_a_preview_in_which_names_stay_text(http, stranger):
    host = Person(http, HOSTILE)
    for room in (open_room(host), open_room(host, name=HOSTILE), start_game(http, name=HOSTILE)[0]):
        tags = dict(re.findall(r'property="og:([\w:]+)" content="([^"<>]*)">', stranger.page(room).text))
        assert escape(HOSTILE) in tags["title"]
        assert (tags["url"], bool(tags["description"])) == (str(http.base_url.join(room)), True)
    assert http.get(tags["image"]).headers["content-type"] == "image/png"


def test_only_files_under_the_present_hash_are_kept_for_good(http):
    page = http.get("/")
    sheet = re.search(r"/static/\w+/css/base.css", page.text)[0]
    answers = (http.get(sheet), http.get("/static/older/css/base.css"), http.get(f"{sheet}x"), page)
    kept = [answer.headers["cache-control"] for answer in answers]
    assert kept == ["public, max-age=31536000, immutable", "no-cache", "no-store", "no-store"]


def test_a_refused_private_link_says_why_at_the_table(http, stranger):
    room, first, _ = start_game(http)
    for answer in (stranger.submit(f"{room}/link"), stranger.submit(f"{room}/reissue", player=first.id)):
        assert (answer.status_code, "no seat" in answer.text, 'id="page-seq"' in answer.text) == (403, True, True)
