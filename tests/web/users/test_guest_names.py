from app.bootstrap import build_context
from app.services.runtime.rate_limits import Rate, RateLimits
from app.settings import Settings
from tests.support.clients import Person, ok, open_room, problem
from tests.support.embedded import serving

FRAGMENT = {"hx-request": "true"}


def test_a_name_typed_for_a_room_is_for_that_room_alone(http, ada):
    full, free = open_room(Person(http, "Ben"), Person(http, "Cy")), open_room(Person(http, "Di"))
    assert ada.submit(f"{full}/join", name="Eve").status_code == 409
    assert ada.submit("/rooms", name="Eve", seats=9).status_code == 422
    assert ok(ada.api("GET", "/me"))["name"] == "Ada"
    assert ada.submit(f"{free}/join", name="Eve").status_code == 303
    own = ada.submit("/rooms", name="Fay").headers["location"]
    ada.submit(f"{free}/chat", text="hello")
    assert ok(ada.api("GET", "/me"))["name"] == "Ada"
    assert (ada.look(free)["seats"][1]["name"], ada.look(own)["seats"][0]["name"]) == ("Eve", "Fay")
    assert '<p class="author"><bdi>Eve</bdi>' in ada.page(free).text

    ada.submit("/account/name", name="Ada")
    assert ada.look(free)["seats"][1]["name"] == "Ada"


def test_a_guest_who_never_chose_a_name_keeps_the_first_that_they_type(http):
    guest = Person(http, "Guest")
    guest.submit("/rooms", name="Eve")
    assert ok(guest.api("GET", "/me"))["name"] == "Eve"


def test_a_refused_newcomer_is_still_a_newcomer(http, ada, stranger):
    room = open_room(ada, Person(http, "Ben"))
    stranger.cookie = {"cookie": stranger.page(room).headers["set-cookie"].partition(";")[0]}
    assert stranger.submit(f"{room}/join", name="Eve").status_code == 409
    assert stranger.submit(f"{room}/chat", FRAGMENT, name="Eve", text=" ").status_code == 422
    assert stranger.submit(f"{room}/chat", FRAGMENT, name="Zoe", text="hello").headers["hx-refresh"] == "true"
    assert "<bdi>Zoe</bdi>" in ada.page(room).text


def test_past_the_rate_of_renames_a_new_name_is_refused_with_its_request(tmp_path):
    ctx = build_context(Settings(data_dir=tmp_path))
    ctx.limits = RateLimits(True, clock=lambda: 0)
    with serving(ctx) as http:
        ada, room = Person(http, "Guest"), open_room(Person(http, "Ben"))
        for _ in range(Rate.RENAMES_PER_USER.value[0]):
            ctx.limits.spend(Rate.RENAMES_PER_USER, ada.id)
        assert problem(ada.api("PATCH", "/me", name="Eve")) == (429, "too_fast")
        assert (ada.submit(f"{room}/join", name="Eve").status_code, ada.look(room)["my_seat"]) == (429, None)
        assert ada.submit(f"{room}/join", name="Guest").status_code == 303
