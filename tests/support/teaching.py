"""Teaching a room by retracting its false fires."""

from jarvis_fsm.hearing import Judge

CURRY = [
    "、カレーの作り方教えて",
    "カレーは何分煮る?",
    "、カレーに合う酒は",
    " カレーを温めて",
    "、カレーって何",
]
REMARKS = [
    "、最近調子いいんじゃない？",
    "、昨日も止まってたんじゃない？",
    "、ちょっと遅いんじゃないの",
    "、電源切れてるんじゃない",
    "、前より賢くなったんじゃないかな",
]


def false_fire(room, text):
    room.answer(text, tokens=1)
    assert room.fire.state == "posted", text
    room.hear("呼んでない")
    room.wait(seconds=30)


def teach(room, endings=CURRY, name="ジャービス"):
    for ending in endings:
        false_fire(room, name + ending)


def verdict(room, text):
    return Judge(room.orchestrator.settings.rules)(text)


def lessons(room):
    return [(lesson.kind, lesson.pattern, lesson.state) for lesson in room.store.lessons()]
