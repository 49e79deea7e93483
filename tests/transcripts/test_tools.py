"""Each meeting tool's layout gives the same talk, and plain text is not mistaken for one."""

import json
import os
import zipfile
from datetime import datetime

import docx
import pytest

from jarvis_fsm.daemon.inputs.text import transcripts_in
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.transcripts.files import is_audio, parse_whole, read_entries
from jarvis_fsm.transcripts.follower import Follower
from jarvis_fsm.transcripts.formats import word
from tests.support.room import TOKYO

A, B, C = "暖房の点検は明日です。", "Fine, I will be in.", "鍵は受付にあります。"
WHO, SECONDS = ["森 花子", "Ann Lee", "森 花子"], [0, 60, 120]
NOBODY, NUMBERED = [None] * 3, ["speaker 0", "speaker 1", "speaker 0"]
TURNS = list(zip(WHO, range(3), (A, B, C), strict=True))


def each(template):
    return "".join(
        template.format(who=who, m=m, n=m + 1, text=text, ms=m * 60000, end=m * 60000 + 4000, id=m % 2)
        for who, m, text in TURNS
    )


def rolling(timing):
    cues, above = "", " "
    for _, m, text in TURNS:
        cues += f"{timing(m, '00.000', '04.000')}\n{above}\n{text[:2]}<00:0{m}:01.000><c>{text[2:]}</c>\n\n"
        cues += f"{timing(m, '04.000', '04.010')}\n{text}\n \n\n"
        above = text
    return cues


TEAMS = "点検-20260601_090000-会議の録音\n2026年6月1日, 9:00AM\n2分 5秒\n森 花子 が文字起こしを開始しました\n"
CHUNKS = [{"timestamp": [m * 60, None if m == 2 else m * 60 + 4], "text": text} for _, m, text in TURNS]
SEGMENTS = [{"start": m * 60, "end": m * 60 + 4, "text": text} for _, m, text in TURNS]
FILES = {
    "zoom.txt": (each("[{who}] 14:0{m}:00\n{text}\n\n"), WHO),
    "midnight.txt": (f"[23:59:00] {A}\n[00:00:00] {B}\n[00:01:00] {C}\n", NOBODY),
    "teams.txt": (TEAMS + each("{who}   {m}:00\n{text}\n") + "Ann Lee stopped transcription\n", WHO),
    "otter.txt": (each("{who}  {m}:00  \n{text}\n\n") + "Transcribed by https://otter.ai\n", WHO),
    "notta.txt": (each("{who} 00:0{m}:00\n{text}\n\n"), WHO),
    "extension.txt": (
        each("{who} (06/01/2026, 12:0{m} PM)\n{text}\n\n") + "-----\nCHAT MESSAGES\n-----\n",
        WHO,
    ),
    "meet.txt": (
        "6月 1, 2026\n点検: 暖房 - 文字起こし\n"
        + each("00:0{m}:00\n \n{who}: {text}\n")
        + "Transcription ended after 00:02:09\n",
        WHO,
    ),
    "meet.md": (
        "Jun 1, 2026\n\n## Heating \\- Transcript\n\n"
        + each("### 00:0{m}:00 {{#00:0{m}:00}}\n\n**{who}:** {text}  \n").replace(".", "\\.")
        + "### Transcription ended after 00:02:09\n\n*This editable transcript was computer generated.*\n",
        WHO,
    ),
    "meet.srt": (each("{n}\n00:0{m}:00,000 --> 00:0{m}:04,000\n({who})\n{text}\n\n"), WHO),
    "notta.srt": (each("{n}\n{who} 00:0{m}:00,000 --> 00:0{m}:04,000\n{text}\n\n"), WHO),
    "captions.sbv": (each("0:0{m}:00.000,0:0{m}:04.000\n{text}\n\n"), NOBODY),
    "youtube.vtt": (
        "WEBVTT\n\n" + rolling(lambda m, start, end: f"00:0{m}:{start} --> 00:0{m}:{end}"),
        NOBODY,
    ),
    "whisper.csv": ("start,end,speaker,text\n" + each('{ms},{end},{id}," {text}"\n'), NUMBERED),
    "whisper.tsv": (f"start\tend\ttext\n0\t4000\t{A}\n60000\t64000\t{B}\n120000\t124000\t{C}\n", NOBODY),
    "seconds.csv": (f"Heating\nStart;End;Text\n0;4,5;{A}\n;;\n60;64,5;{B}\n120;124,5;{C}\n", NOBODY),
    "chunks.json": (json.dumps({"speakers": [], "text": "…", "chunks": CHUNKS}), NOBODY),
    "long.json": (json.dumps({"text": "あ" * 70_000, "segments": SEGMENTS}), NOBODY),
    "times.txt": (each("[09:0{m}:00] {text}\n"), NOBODY),
    "both.txt": (each("0{m}:00 {who}: {text}\n"), WHO),
    "name-first.txt": (each("{who} (0{m}:00): {text}\n"), WHO),
}


def saved(tmp_path, text, name="talk.txt", **options):
    path = tmp_path / name
    path.write_text(text, **{"encoding": "utf-8", **options})
    os.utime(path, (0, 0))
    return path


def said(entries):
    return [(entry.speaker, entry.text) for entry in entries]


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp932", "\r\n")]
)
@pytest.mark.parametrize("name", FILES)
def test_every_tool_gives_the_same_talk_read_whole_or_followed(tmp_path, name, encoding, line_end):
    text, speakers = FILES[name]
    path, expected = (
        saved(tmp_path, text, name, encoding=encoding, newline=line_end),
        list(zip(speakers, (A, B, C), strict=True)),
    )
    entries = read_entries(path, TOKYO)
    assert said(entries) == expected
    assert [entry.offsets[0].total_seconds() for entry in entries] == SECONDS
    followed = list(Follower(path, TOKYO, None).poll())
    assert said(entry for entry, _ in followed) == expected
    for done, (_, bookmark) in enumerate(followed, 1):
        assert said(entry for entry, _ in Follower(path, TOKYO, bookmark).poll()) == expected[done:]


@pytest.mark.parametrize(
    ("template", "speakers"),
    [
        ("{who}: {text}\n", WHO),
        ("{who}：{text}\n", WHO),
        ("【{who}】{text}\n", WHO),
        ("(speaker {id}) {text}\n", NUMBERED),
    ],
)
def test_a_name_in_front_of_each_line_is_its_speaker(tmp_path, template, speakers):
    assert said(read_entries(saved(tmp_path, each(template)), TOKYO)) == list(
        zip(speakers, (A, B, C), strict=True)
    )


@pytest.mark.parametrize(
    "text",
    [
        "始めます\n結論: A案\n以上です",
        "結論: A案です。\n理由: 安いからです。",
        "Jarvis: summarise",
        "Jarvis: summarise.\nTODO: book a room.",
        "Colour: red\nSize: large",
        "See you at 10:30\nBring the key\nLunch is at 12:00\nGood",
        "10:00 開会\n10:30 休憩",
        "再開は\n10:30:00\nだそうです",
        "(laughs) That is right.\n(sighs) Is it?",
        "start, end and text are the columns",
    ],
)
def test_plain_text_keeps_every_word(tmp_path, text):
    assert said(read_entries(saved(tmp_path, text), TOKYO)) == [(None, line) for line in text.split("\n")]


def test_a_call_with_a_colon_stays_a_call_among_speakers(tmp_path):
    entries = read_entries(saved(tmp_path, each("{who}: {text}\n") + "Jarvis: summarise\n"), TOKYO)
    assert said(entries)[2:] == [("森 花子", C), (None, "Jarvis: summarise")]


def test_a_date_with_its_year_first_is_kept(tmp_path):
    [entry] = read_entries(saved(tmp_path, f"[2026/06/01 14:05] {A}\n"), TOKYO)
    assert (entry.start, entry.text) == (datetime(2026, 6, 1, 14, 5, tzinfo=TOKYO), A)


def test_a_cell_may_hold_quotes_and_line_breaks_and_a_bad_row_costs_only_itself(tmp_path):
    rows = 'start,end,text\n0,900,"Say ""yes""\nnow."\nsoon,later,"lost"\n2000,2900,"Say \\"no\\"."\n'
    assert [entry.text for entry in read_entries(saved(tmp_path, rows), TOKYO)] == [
        'Say "yes" now.',
        'Say "no".',
    ]


def test_a_footer_is_dropped_whatever_its_spaces(tmp_path):
    text = each("{who}  {m}:00\n{text}\n") + "Transcribed\xa0by\xa0https://otter.ai\n"
    assert [entry.text for entry in read_entries(saved(tmp_path, text), TOKYO)] == [A, B, C]


def test_a_chunk_may_quote_its_times_or_have_none(tmp_path):
    chunks = [{"timestamp": ["1.5", "3"], "text": A}, {"timestamp": [None, None], "text": B}]
    first, second = read_entries(saved(tmp_path, json.dumps({"chunks": chunks})), TOKYO)
    assert ([offset.total_seconds() for offset in first.offsets], second.text) == ([1.5, 3], B)


def test_a_folder_gives_its_documents_but_not_its_tables_or_words_lock_files(tmp_path):
    for name in ("talk.docx", "~$talk.docx", "guests.csv"):
        (tmp_path / name).touch()
    assert transcripts_in(tmp_path) == [tmp_path / "talk.docx"]


def document(tmp_path, paragraphs):
    made = docx.Document()
    for paragraph in paragraphs:
        made.add_paragraph(paragraph)
    made.save(path := tmp_path / "talk.docx")
    return path


@pytest.mark.parametrize(
    "paragraphs",
    [
        [*TEAMS.splitlines(), *each("\n{who}   {m}:00\n{text}|").split("|")],
        each("0:{m}:0.0 --> 0:{m}:4.0\n{who}\n{text}|").split("|"),
        FILES["meet.txt"][0].splitlines(),
    ],
    ids=["teams", "older teams", "meet"],
)
def test_a_word_document_is_read_in_the_layout_it_has(tmp_path, paragraphs):
    path = document(tmp_path, paragraphs)
    assert not is_audio(path)
    assert said(read_entries(path, TOKYO)) == list(zip(WHO, (A, B, C), strict=True))


def test_a_damaged_document_is_refused_by_name(tmp_path):
    path = document(tmp_path, [A])
    os.truncate(path, 2000)
    with pytest.raises(JarvisError, match=r"talk\.docx is damaged.*not a zip file"):
        read_entries(path, TOKYO)


def test_a_document_that_unpacks_past_the_limit_is_refused(tmp_path):
    path = document(tmp_path, [A])
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/media/blank.bmp", bytes(word.LARGEST_UNPACKED_BYTES))
    with pytest.raises(JarvisError, match="unpacks to more than 128 MiB") as refusal:
        read_entries(path, TOKYO)
    assert refusal.value.code is ErrorCode.TOO_LARGE


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cues", "request_"),
    [
        (
            ["Jarvis, list some games", "for a team of", "nine that need", "no equipment.", "Now, lunch."],
            "list some games for a team of nine that need no equipment.",
        ),
        (
            ["ジャービス、九人で", "道具なしで遊べる", "ゲームを挙げて", "さて昼食です。"],
            "九人で道具なしで遊べるゲームを挙げて",
        ),
        (["Ann: Jarvis, list some games", "Bob: I like chess."], "list some games"),
    ],
)
def test_a_request_split_over_cues_is_one_request(jarvis, cues, request_):
    text = "".join(
        f"00:00:{2 * at:02},000 --> 00:00:{2 * at + 2:02},000\n{cue}\n\n" for at, cue in enumerate(cues)
    )
    jarvis(
        "run", "--dry-run", "--port", 0, "--exit-at-end", "--input", saved(jarvis.folder, text, "talk.srt")
    )
    assert [fire["request"].rstrip(".") for fire in jarvis.state()["fires"]] == [request_.rstrip(".")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("talk.json", '```json\n[{"text": "はい"},\n{"text": "以上です"}]\n```\n'),
        ("talk.json", '// exported today\n[{"text": "はい"},\n{"text": "以上です"}]\n'),
        ("talk.txt", "はい\0\n以上です\n"),
    ],
    ids=["fence", "comment", "stray NUL"],
)
def test_what_copying_leaves_in_a_file_is_not_talk(name, text):
    assert [entry.text for entry in parse_whole(name, text.encode(), TOKYO)] == ["はい", "以上です"]
