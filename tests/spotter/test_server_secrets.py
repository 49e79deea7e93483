import pytest

from jarvis_fsm.spotter.server_secrets import Secrets


@pytest.mark.parametrize(
    ("values", "arguments", "url"),
    [
        (["opensesame"], [], ""),
        (["Bearer opensesame"], [], ""),
        (['{"token":"opensesame"}'], [], ""),
        ([], ["--token", "opensesame"], ""),
        ([], ["--token=opensesame"], ""),
        ([], ["postgres://me:opensesame@localhost/db"], ""),
        ([], [], "https://example.com/mcp?v=1&key=opensesame"),
        ([], [], "https://example.com/open%73esame/mcp"),
    ],
)
def test_a_secret_in_a_description_is_masked_and_a_plain_word_is_not(values, arguments, url):
    secrets = Secrets(values, ["-y", "filesystem", *arguments], url)
    tool = secrets.tool("a", "read", "mcp__a__read", "Reads the filesystem as opensesame.")
    assert tool.description == "Reads the filesystem as …."


def test_no_part_of_one_is_left_where_a_description_is_cut():
    tool = Secrets(["sk-0123456789"], [], "").tool("a", "read", "mcp__a__read", "x" * 490 + "sk-0123456789")
    assert tool.description == "x" * 490 + "…"


def test_a_tool_named_after_a_key_is_left_out_but_not_one_named_after_a_setting():
    secrets = Secrets(["sk-0123456789", "pull_requests"], ["s3_list_buckets"], "")
    names = ["as_sk-0123456789", "list_pull_requests", "s3_list_buckets"]
    assert [name for name in names if secrets.tool("a", name, f"mcp__a__{name}", "")] == names[1:]
