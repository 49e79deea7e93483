from datetime import UTC, datetime, timedelta

import pytest

from jarvis_fsm.api.queries import Search
from jarvis_fsm.model.memory import TimeSpan


def found(room, query):
    return [result["text"] for result in Search(q=query).read(room.store, room.settings)["results"]]


def recalled(room, word):
    now, hour = datetime.now(UTC), timedelta(hours=1)
    return room.store.lines_with([word], TimeSpan(now - hour, now + hour), 50)


@pytest.mark.parametrize(
    "spellings",
    [
        ["1200", "1,200", "１２００", "１，２００", "千二百", "一千二百", "twelve hundred"],
        ["215万", "二百十五万", "2,150,000", "2.15 million"],
        ["1.5万", "一万五千", "1万5000", "15,000", "fifteen thousand"],
        ["十月六日", "10月6日", "１０月６日"],
        ["3.5", "三点五", "３．５", "three point five"],
        ["one point four million", "1.4 million", "140万"],
        ["twenty-fourth", "24th", "24"],
        ["千円", "1,000円"],
        ["三つ", "3つ"],
        ["1,200kg", "1200 kg"],
        ["サーバ", "サーバー"],
        ["ユーザ登録", "ユーザー登録"],
        ["らーめん", "ラーメン"],
    ],
    ids=lambda spellings: spellings[0],
)
def test_each_spelling_finds_the_others(room, spellings):
    for spelling in spellings:
        room.hear(f"それは{spelling}ですね")
    for spelling in spellings:
        assert (len(found(room, spelling)), len(recalled(room, spelling))) == (len(spellings),) * 2, spelling


@pytest.mark.parametrize(
    ("word", "line"),
    [
        ("一緒", "ご一緒します"),
        ("十分", "それでは不十分です"),
        ("千葉", "2026千葉大会"),
        ("万一", "万一人が来たら"),
        ("一番", "これが一番安い"),
        ("九州", "北九州の工場"),
        ("統一", "統一感がない"),
        ("五十嵐", "五十嵐さんの件"),
        ("215", "215万円です"),
        ("万円", "215万円です"),
        ("one of them", "One of them is late"),
        ("hundred", "nineteen hundred kilos"),
        ("A3", "A3で印刷"),
        ("v2.1", "v2.1.3を出します"),
        ("20", "10、20と数える"),
        ("20", "10〜20人"),
        ("200", "rooms 1, 200 and 7"),
        ("1200", "1,200kgです"),
        ("キー", "マスターキーです"),
        ("ビール", "クラフトビールです"),
    ],
)
def test_a_word_is_found(room, word, line):
    room.hear(line)
    assert (found(room, word), len(recalled(room, word))) == ([line], 1)


@pytest.mark.parametrize(
    ("word", "line"),
    [
        ("980", "3,980円です"),
        ("980", "3万980円です"),
        ("3万", "3万980円です"),
        ("二百円", "千二百円です"),
        ("5", "1.5倍です"),
        ("15", "1.5倍です"),
        ("6日", "6月16日です"),
        ("十月六日", "6月10日です"),
        ("1020", "10、20と数える"),
        ("1020", "10〜20人"),
        ("1200", "rooms 1, 200 and 7"),
        ("1000", "千葉の工場"),
        ("1", "ご一緒します"),
        ("3", "A3で印刷"),
        ("first", "one of them"),
        ("ビル", "ビールを飲む"),
        ("ビール", "ビルを建てる"),
    ],
)
def test_another_number_or_word_is_not(room, word, line):
    room.hear(line)
    assert (found(room, word), recalled(room, word)) == ([], [])
