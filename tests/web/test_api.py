import asyncio
import json
import re
from contextlib import closing
from http.client import HTTPConnection

import pytest

from jarvis_fsm.api.address import Address
from jarvis_fsm.web.feed import Feed
from jarvis_fsm.web.markdown import render
from tests.support.install import ECHO_REQUEST, Install, eventually


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with Install(tmp_path_factory.mktemp("web")) as jarvis:
        jarvis.use_agent(ECHO_REQUEST)
        jarvis.start()
        yield Address.find(jarvis.home)


def request(address, path, body=None, signed=True, **headers):
    usual = {"content-type": "application/json"} | (
        {"authorization": f"Bearer {address.token}"} if signed else {}
    )
    with closing(HTTPConnection("127.0.0.1", address.port, timeout=30)) as connection:
        connection.request(
            "GET" if body is None else "POST",
            path,
            body,
            usual | {k.replace("_", "-"): v for k, v in headers.items()},
        )
        response = connection.getresponse()
        response.text = response.read().decode()
        return response


@pytest.mark.parametrize(
    "path",
    ["/api/state", "/api/events?token=", "/api/events", "/nowhere", "/?token=wrong", "/?token=%E3%81%82"],
)
def test_all_but_the_pages_own_files_needs_the_token(address, path):
    assert request(address, path, signed=False).status == 401


@pytest.mark.parametrize("path", ["/", "/static/main.js"])
def test_the_pages_own_files_are_for_any_local_caller_and_hold_no_token(address, path):
    response = request(address, path, signed=False)
    assert (response.status, address.token in response.text) == (200, False)
    assert request(address, path, signed=False, host="rebound.example").status == 403
    assert request(address, "/static/../api/state", signed=False).status == 404


def test_the_sign_in_link_sets_no_cookie(address):
    page = request(address, f"/?token={address.token}", signed=False)
    assert (page.status, page.getheader("set-cookie")) == (200, None)
    assert "default-src 'none'" in page.getheader("content-security-policy")


def test_a_tab_left_open_since_an_earlier_release_keeps_its_cookie_until_it_is_reloaded(address):
    name = f"jarvis_{address.port}"
    state = request(address, "/api/state", signed=False, cookie=f"{name}={address.token}")
    assert (state.status, state.getheader("set-cookie")) == (200, None)
    assert request(address, "/api/state", signed=False, cookie=f"{name}=wrong").status == 401
    assert request(address, "/", signed=False, cookie=f"{name}=wrong").getheader("location") is None


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "rebound.example"}, 403),
        ({"host": "localhost.rebound.example"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
        ({"content_type": "text/plain"}, 415),
    ],
)
def test_other_sites_cannot_write(address, headers, status):
    assert request(address, "/api/mode", '{"mode": "learning"}', **headers).status == status
    assert address.call("state")["mode"]["state"] == "standby"


@pytest.mark.parametrize(
    ("action", "body"),
    [
        ("say", "{"),
        ("say", "[]"),
        ("say", '{"text": " "}'),
        ("say", '{"text": 1}'),
        ("mode", '{"mode": []}'),
        ("retract", '{"id": true}'),
        ("undo", '{"id": 99999999999999999999}'),
        ("answer", '{"id": 999}'),
        ("budget/resume", '{"extra": -1}'),
    ],
)
def test_a_bad_body_is_refused_in_both_languages(address, action, body):
    response = request(address, f"/api/{action}", body)
    assert (response.status, set(json.loads(response.text)["error"])) == (400, {"en", "ja", "code"})


@pytest.mark.parametrize(
    ("path", "body", "options", "status", "code"),
    [
        ("/api/state", None, {"signed": False}, 401, "no_token"),
        ("/api/state", None, {"host": "rebound.example"}, 403, "not_local"),
        ("/api/nothing", None, {}, 404, "not_found"),
        ("/api/pause", None, {}, 404, "not_found"),
        ("/", "{}", {}, 405, "bad_input"),
        ("/api/say", " " * 270_000, {}, 413, "too_large"),
        ("/api/say", "{}", {"content_type": "text/plain"}, 415, "bad_input"),
        ("/api/say", "{}", {}, 400, "bad_input"),
        ("/api/fire?id=999", None, {}, 400, "not_found"),
    ],
    ids=lambda value: str(value)[:20].strip(),
)
def test_every_error_has_a_code_and_both_texts(address, path, body, options, status, code):
    response = request(address, path, body, **options)
    error = json.loads(response.text)["error"]
    assert (response.status, error["code"]) == (status, code)
    assert error["en"] != error["ja"]


def test_a_misspelt_key_is_refused_by_name_and_nothing_is_done(address):
    error = json.loads(request(address, "/api/mode", '{"mode": "learning", "untill": 1}').text)["error"]
    assert ("“untill”" in error["en"], "「untill」" in error["ja"]) == (True, True)
    assert address.call("state")["mode"]["state"] == "standby"


def test_a_url_may_carry_parameters_that_are_not_the_querys(address):
    assert request(address, f"/api/lines?html=1&token={address.token}&_=1&before=5").status == 200


def test_a_lone_surrogate_is_replaced_rather_than_breaking_the_store(address):
    assert address.call("say", {"text": "a\ud800b"})["lines"][0]["text"] == "a\ufffdb"


def test_the_stream_gives_the_state_and_then_each_change(address):
    with closing(HTTPConnection("127.0.0.1", address.port, timeout=30)) as connection:
        connection.request("GET", f"/api/events?token={address.token}")
        views = (json.loads(line[5:]) for line in connection.getresponse() if line.startswith(b"data:"))
        assert next(views)["running"]
        address.call("ask", {"text": "**太字**"})
        posted = next(view for view in views if view.get("state") == "posted")
    assert posted["answer_html"] == "<p>Re: <strong>太字</strong></p>\n"


@pytest.mark.parametrize(
    "markdown",
    ["<script>alert(1)</script>", "<img src=x>", "![x](http://x.example/a.png)", "[x](javascript:alert(1))"],
)
def test_markup_in_an_answer_stays_text(markdown):
    assert not any(markup in render(markdown) for markup in ("<script", "<img", 'href="javascript'))


@pytest.mark.parametrize(
    "query", ["fires?day=soon", "lines?day=9999-12-31", "lines?before=-1", "report?week=0001-W01"]
)
def test_a_bad_query_is_refused(address, query):
    assert request(address, f"/api/{query}").status == 400


def test_a_page_that_reads_nothing_is_let_go_rather_than_buffered_for():
    async def stall():
        feed = Feed()
        with feed.subscribe(visible=True) as subscription:
            for index in range(5000):
                feed.publish("line", lambda index=index: {"id": index})
            return [batch async for batch in subscription.batches()]

    assert asyncio.run(stall()) == []


def test_bold_works_between_japanese_words_with_no_spaces():
    assert (
        render("結論は**「B案」**で、**20%**です")
        == "<p>結論は<strong>「B案」</strong>で、<strong>20%</strong>です</p>\n"
    )


def test_a_time_in_an_answer_opens_the_line_that_it_cites(address):
    def get(query):
        return json.loads(request(address, f"/api/{query}&token={address.token}").text)

    talk = {"start": "2026-05-05T10:00:00+09:00", "lines": [{"text": "納期は金曜です", "start": 0}]}
    meeting = address.call("import", {"source": "a.txt", "digest": "cited", **talk})
    asked = address.call(
        "ask", {"text": f"{meeting['start'][11:16]} の話をまとめて", "meeting": meeting["id"]}
    )
    (card,) = eventually(
        lambda: [one for one in get(f"meeting/fires?html&meeting={meeting['id']}")["fires"] if one["answer"]]
    )
    (query,) = re.findall(r'<a class="time" href="#line\?(.*?)">', card["answer_html"])
    assert card["id"] == asked["fires"][0]["id"]
    assert [line["text"] for line in get(f"lines/near?{query}")["lines"]] == ["納期は金曜です"]
