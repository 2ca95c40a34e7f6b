"""`barkade demo` over HTTP: who gets in, what is refused, and what commands suggest."""

import json
from urllib.parse import urlsplit

import pytest

from language import Words
from tests.console.demo_page import DemoClient, DemoProcess, right_answer


@pytest.fixture(scope="module")
def server():
    process = DemoProcess()
    yield process
    assert (process.stop(), process.log()) == (0, "")


@pytest.fixture
def alex(server):
    return DemoClient(server.url)


def suggested(client, text):
    return {item["label"]: item["text"] for item in client.act("suggest", text=text)["items"]}


def test_every_route_wants_the_secret_a_loopback_host_and_its_own_origin(server, alex):
    alex.run("/barkade help")
    picture = alex.messages()[-1]["files"][0]["url"]
    place = {"person": alex.person, "channel": alex.channel}
    routes = dict.fromkeys(["", "main.js", "nunito.ttf", "setup", picture])
    routes["state?person={person}&channel={channel}".format(**place)] = None
    routes["act"] = json.dumps({"do": "suggest", "text": "/meow start ", **place})
    address = urlsplit(server.url)
    assert address.hostname == "127.0.0.1"
    for path, body in routes.items():
        status, headers, _ = alex.request(path, body, {"Origin": f"http://{address.netloc}"})
        assert status == 200, path
        assert "default-src 'none'; script-src 'self';" in headers["Content-Security-Policy"]
        refused = [
            alex.request(f"/{path}", body),
            alex.request(f"/{'0' * 32}/{path}", body),
            alex.request(path, body, {"Host": f"example.test:{address.port}"}),
            alex.request(path, body, {"Origin": "http://example.test"}),
            alex.request(path, body, {"Origin": "null"}),
        ]
        assert [status for status, _, _ in refused] == [403] * 5, path


@pytest.mark.parametrize("path", ["..%2Fserver.py", "../server.py", "pictures/1", "pictures/x"])
def test_nothing_else_is_served(alex, path):
    assert alex.request(path)[0] == 404


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        (b"{", 400, "cannot read"),
        (b'{"do": "say", "text": "\xff"}', 400, "cannot read"),
        (b'{"do": "fly", "person": 1, "channel": 1}', 400, "cannot read"),
        (b'{"do": "skip_day", "person": 1, "channel": 1}', 422, "not on this server"),
        (b" " * 200_000, 413, "too much"),
    ],
    ids=["broken", "not text", "unknown", "stranger", "huge"],
)
def test_a_bad_request_is_told_why(alex, body, status, reason):
    answer = alex.request("act", body)
    assert answer[0] == status
    assert reason in json.loads(answer[2])["refused"]


def test_a_message_holds_what_discords_does(alex):
    assert "2000 characters" in alex.say("x" * 2001)["refused"]
    assert "nothing to send" in alex.say(" \n")["refused"]
    alex.say("x" * 2000)
    assert alex.wait_for("x" * 2000)["author"]["name"] == "Alex"


def test_a_repeated_request_makes_one_message(alex):
    for _ in range(2):
        alex.say("only once", nonce="twin")
    alex.wait_for("only once")
    assert sum("only once" in message["html"] for message in alex.messages()) == 1


def test_a_typed_name_calls_that_person(server, alex):
    alex.say("your go, @billie")
    text = '<span class="mention">@Billie</span>'
    assert DemoClient(server.url, "Billie").wait_for(text)["calls_me"]
    assert not alex.wait_for(text)["calls_me"]


def test_a_private_message_is_one_persons_until_dismissed(server, alex):
    alex.run("/barkade games")
    private, billie = alex.messages()[-1], DemoClient(server.url, "Billie")
    assert (private["private"], private["command"]["name"]) == (True, "barkade games")
    assert private["id"] not in [message["id"] for message in billie.messages()]
    assert "refused" in billie.act("dismiss", message=private["id"])
    assert "refused" in alex.act("react", message=private["id"], emoji="👍", on=True)
    alex.act("dismiss", message=private["id"])
    assert private["id"] not in [message["id"] for message in alex.messages()]


def test_a_press_on_what_is_gone_is_told_so(alex):
    welcome = alex.setup["games"]["message"]
    assert "changed or gone" in alex.act("press", message=welcome, control="x")["refused"]
    assert "changed or gone" in alex.act("press", message=1, control="x")["refused"]


def test_a_moderator_chooses_channels_from_a_menu(server):
    morgan = DemoClient(server.url, "Morgan")

    def channel_menu():
        controls = (control for row in morgan.messages()[-1]["rows"] for control in row)
        return next(control for control in controls if control.get("least") == 0)

    morgan.run("/barkade settings")
    for values in ([morgan.channel], []):
        message = morgan.messages()[-1]["id"]
        morgan.act("press", message=message, control=channel_menu()["id"], values=values)
        games = {"value": morgan.channel, "label": "#games", "chosen": bool(values)}
        assert channel_menu()["options"] == [games]


def test_options_and_their_values_are_suggested(alex):
    assert {"cards", "thread", "level"} <= suggested(alex, "/meow start ").keys()
    assert suggested(alex, "/meow start cards:5 th") == {"thread": "/meow start cards:5 thread:"}
    assert "cards" not in suggested(alex, "/meow start cards:5 ")
    assert suggested(alex, "/meow start thread:t") == {"True": "/meow start thread:True "}
    assert list(suggested(alex, "/woof start opponent:bi")) == ["@Billie"]
    assert list(suggested(alex, "/barkade leaderboard game:A Dog")) == ["A Dog’s Life"]
    assert "(3–120)" in alex.act("suggest", text="/meow start seconds:")["about"]


@pytest.mark.parametrize("typed", ["/woof rules topic:pood", "/woof rules pood"])
def test_autocomplete_asks_the_bot_and_its_label_can_be_sent(alex, typed):
    label, line = next(iter(suggested(alex, typed).items()))
    assert "Poodle" in label
    alex.run(line)
    assert "Poodle" in alex.messages()[-1]["html"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("/meow strat", "no such command"),
        ("/meow start five", "has no option “five”"),
        ("/meow start cards:five", "whole number"),
        ("/meow start cards:99", "at most 32"),
        ("/meow start thread:maybe", "choose True or False"),
        ("/woof play", "needs a value for card"),
        ("/woof rules topic:" + "x" * 101, "1 to 100 characters"),
    ],
)
def test_a_mistyped_command_is_told_what_is_wrong(alex, text, reason):
    assert reason in alex.act("run", text=text)["refused"]


def test_a_race_in_a_thread_marks_a_miss_and_replies_to_the_winner(server, alex):
    billie = DemoClient(server.url, "Billie")
    alex.run("/meow start cards:1 seconds:120 thread:true")
    alex.channel = billie.channel = alex.state()["channels"][-1]["id"]
    countdown = alex.messages()[0]
    start_now = next(each for each in countdown["rows"][0] if each["label"] == "Ready")
    alex.act("press", message=countdown["id"], control=start_now["id"])
    answer = right_answer(alex.wait_for("Card 1 of 1")["files"][0]["alt"])
    billie.say("dog" if answer != "dog" else "cat")
    alex.say(answer)
    verdict = alex.wait_for("wins card 1")
    assert verdict["reply"]["author"]["name"] == "Alex"
    miss = next(each for each in alex.messages() if each["author"]["name"] == "Billie")
    assert miss["reactions"] == [{"emoji": "❌", "count": 1, "mine": False}]


def test_the_bot_can_be_mentioned_by_its_name(alex):
    assert "Barkade" in alex.setup["mentions"]
    alex.say("@barkade")
    assert alex.wait_for("shows the games")["author"]["name"] == "Barkade"


@pytest.mark.parametrize(("skip", "seconds"), [("skip_minutes", 120), ("skip_day", 86400)])
def test_a_skip_moves_the_clock_by_what_it_says(alex, skip, seconds):
    before = alex.state()["now"]
    alex.act(skip)
    assert 0 <= alex.state()["now"] - before - seconds < 60


def test_skipping_a_day_brings_the_next_puzzle_post(server):
    morgan = DemoClient(server.url, "Morgan")

    def choose(*channels):
        morgan.run("/barkade settings")
        panel = morgan.messages()[-1]
        morgan.act("press", message=panel["id"], control=panel["rows"][-1][-1]["id"])
        panel = morgan.messages()[-1]
        morgan.act("press", message=panel["id"], control=panel["rows"][0][0]["id"], values=channels)

    def posts():
        return [each for each in morgan.messages() if "start a streak" in each["html"]]

    choose(morgan.channel)
    assert len(posts()) == 1
    morgan.act("skip_day")
    assert len(posts()) == 2
    choose()


def test_the_page_speaks_german_too():
    german, server = Words("de"), DemoProcess("--language", "de")
    try:
        alex = DemoClient(server.url)
        assert alex.setup["words"]["skip_day"] == "Einen Tag vorspulen"
        assert "Willkommen" in alex.messages()[0]["html"]
        about = {command["name"]: command["about"] for command in alex.state()["commands"]}
        assert about["meow start"] == german("command.meow.start")
        assert german("level.hard") in suggested(alex, "/meow start level:")
        assert "ganze Zahl" in alex.act("run", text="/meow start cards:x")["refused"]
    finally:
        server.stop()


def test_a_league_is_played_by_skipping_days(server, alex):
    def press(client, message, label):
        (button,) = [each for row in message["rows"] for each in row if each["label"] == label]
        assert "refused" not in client.act(
            "press", message=int(message["id"]), control=button["id"]
        )

    alex.run("/woof league name:Demo Cup days:1")
    signup = alex.wait_for("Demo Cup")
    for name in ("Billie", "Casey"):
        press(DemoClient(server.url, name), signup, "Join")
    press(alex, signup, "Start")
    assert "#Demo Cup: " in alex.wait_for("Playing now")["html"]
    for _ in range(2):
        alex.act("skip_day")
    assert "3 of 3 played" in alex.wait_for("champion")["files"][0]["alt"]
