"""A second opinion from the audio: which words to ask Whisper's decoder about, and what its scores mean.

The scores travel with the utterance as data, and the thresholds stay here, so live use and replay agree.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from jarvis_fsm import hearing
from jarvis_fsm.hearing.normal import is_katakana, letters, normalise
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.talk import Opinion
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import ORDERS, Kind, Naming, Verdict

Score = Callable[[str, str], float]  # the text before, and a word -> its mean log-probability for each token
Complete = Callable[[str, str], str]  # the same -> the text after


def accept_score(rules: Rules) -> float:
    calibrated = rules.learned.accept_score
    return rules.wake.acoustic.accept_score if calibrated is None else calibrated


def ask_decoder(judge: "hearing.Judge", text: str, score: Score, complete: Complete) -> tuple[Opinion, ...]:
    """Score the name, and then a retraction if the line may be a garbled one."""
    if _is_plain_call(judge(text)) and not judge.suspect_modes(text):
        return ()
    opinions = _ask_about_name(judge, text, score, complete)
    if weigh(judge, text, opinions).kind in ORDERS:
        return opinions
    retold = next((opinion.retold for opinion in opinions if opinion.is_of_name and opinion.retold), "")
    return (*opinions, *_ask_about_retraction(judge, retold or text, score, complete))


def _ask_about_name(
    judge: "hearing.Judge", text: str, score: Score, complete: Complete
) -> tuple[Opinion, ...]:
    """Score the name at each suspect word. Where that would settle a doubt, hear the rest again with the name in place."""
    names = judge.rules.wake.names.words
    name = next((name for name in names if name.isascii() == text.isascii()), names[0])
    verdict, opinions = judge(text), []
    for start, spelling in judge.suspects(text):
        opinions.append(Opinion(start, spelling, round(score(*spaced(text[:start], name)), 2)))
    best = max(opinions, key=lambda opinion: opinion.score, default=None)
    if best is None or best.score < accept_score(judge.rules):
        return tuple(opinions)
    before, word = spaced(text[: best.start], name)
    if _in_doubt(verdict) and not text.startswith(name, best.start):
        retold = (before + word + complete(before, word)).strip()
        opinions[opinions.index(best)] = replace(best, retold=retold)
    if verdict.kind not in ORDERS and (modes := judge.suspect_modes(text[best.start :])):
        likeliest, mode = max((round(score(before + word, mode), 2), mode) for mode in modes)
        if likeliest >= judge.rules.wake.acoustic.mode_score:
            retold = (before + word + mode + complete(before + word, mode)).strip()
            opinions.append(Opinion(best.start, best.spelling, likeliest, retold, mode))
    return tuple(opinions)


def _ask_about_retraction(
    judge: "hearing.Judge", text: str, score: Score, complete: Complete
) -> Iterator[Opinion]:
    """Score the likeliest keyword beside what Whisper wrote there, and hear the rest again with the keyword in place."""
    scored = [
        (round(score(*spaced(text[: one.start], _cased(one.keyword, one.written))), 2), one)
        for one in judge.suspect_retractions(text)
    ]
    likeliest, one = max(scored, key=lambda pair: pair[0], default=(0.0, None))
    if one is None or likeliest < judge.rules.retract.acoustic.lowest_score:
        return
    before, keyword = spaced(text[: one.start], _cased(one.keyword, one.written))
    written = round(score(*spaced(text[: one.start], one.written)), 2)
    retold = (before + keyword + complete(before, keyword)).strip()
    yield Opinion(one.start, one.written, likeliest, retold, keyword=one.keyword, written_score=written)


def weigh(judge: "hearing.Judge", text: str, opinions: Sequence[Opinion]) -> Verdict:
    """The verdict on `text`, unless the audio says otherwise. A learned rule outranks any score."""
    if not opinions:
        return judge(text)
    verdict = _weigh_name(judge, text, opinions)
    if verdict.kind in ORDERS:
        return verdict
    retractions = (_weigh_retraction(judge, opinion) for opinion in opinions if opinion.keyword)
    return next(filter(None, retractions), verdict)


def _weigh_retraction(judge: "hearing.Judge", opinion: Opinion) -> Verdict | None:
    """飲んでない scores well as 呼んでない, but far better as itself. Garbled words score no better than the keyword."""
    rules, verdict = judge.rules.retract.acoustic, judge(_as_spoken(opinion.retold))
    if not verdict.naming and opinion.keyword in rules.only_with_name.words:
        return None
    margin = rules.named_margin if verdict.naming else rules.margin
    if verdict.kind is not Kind.RETRACT or opinion.score < max(
        rules.lowest_score, opinion.written_score - margin
    ):
        return None
    score = f"{opinion.score:.1f}"
    step = Text(
        f"The audio has “{opinion.keyword}” ({score}): “{opinion.retold}”.",
        f"音声には「{opinion.keyword}」があります（{score}）: 「{opinion.retold}」",
    )
    return replace(verdict, steps=(step,))


def _weigh_name(judge: "hearing.Judge", text: str, opinions: Sequence[Opinion]) -> Verdict:
    verdict, rules = judge(_as_spoken(text)), judge.rules
    on_name = (opinion for opinion in opinions if opinion.is_of_name)
    best = max(on_name, key=lambda opinion: opinion.score, default=None)
    if best is None or (verdict.naming and verdict.naming.lesson):
        return verdict
    score = f"{best.score:.1f}"
    if best.score >= accept_score(rules) and (heard := _retelling(judge, verdict, best, opinions)):
        retold = judge(_as_spoken(heard))
        is_sure = best.score >= rules.wake.acoustic.other_people_score
        if retold.kind is Kind.FIRE and not is_sure and judge.opens_with_other_person(text[best.start :]):
            return verdict
        spelling = verdict.naming.spelling if verdict.naming else letters(normalise(best.spelling))
        naming = replace(retold.naming or Naming("", "", listed=False), spelling=spelling, listed=False)
        step = Text(
            f"The audio has the name ({score}): “{heard}”.", f"音声には名前があります（{score}）: 「{heard}」"
        )
        return judge.disowned(naming) or replace(retold, naming=naming, steps=(step,))
    if verdict.naming and not verdict.naming.listed and best.score < rules.wake.acoustic.reject_score:
        reason = Text(
            f"It looks like the name, but the audio is not ({score}).",
            f"表記は名前に似ていますが、音声は違います（{score}）。",
        )
        return Verdict(Kind.IGNORE, rules.wake.acoustic.ref, reason, naming=verdict.naming)
    return verdict


def _retelling(judge: "hearing.Judge", verdict: Verdict, best: Opinion, opinions: Sequence[Opinion]) -> str:
    """The words to judge in place of the transcript's, if any."""
    for opinion in opinions:
        likely = opinion.mode and opinion.score >= judge.rules.wake.acoustic.mode_score
        if likely and judge(_as_spoken(opinion.retold)).kind in (Kind.MODE, Kind.COMMAND):
            return opinion.retold
    if not (best.retold and _in_doubt(verdict)):
        return ""
    # What Whisper wrote before a name that it misheard is garbled too, and does not make a longer word of it.
    before, rest = best.retold[: best.start], best.retold[best.start :]
    return f"{before} {rest}" if is_katakana(before[-1:]) else best.retold


def _as_spoken(text: str) -> str:
    """Nobody says a quotation mark. Whisper guesses them, and puts them round a name that it finds strange."""
    return text.replace("「", "").replace("」", " ")


def _is_plain_call(verdict: Verdict) -> bool:
    """No score can overturn a listed spelling with a request, so the answer need not wait for one."""
    return verdict.kind is Kind.FIRE and verdict.asks and bool(verdict.naming and verdict.naming.listed)


def _in_doubt(verdict: Verdict) -> bool:
    """A misheard name garbles the word after it too, so a mention or a bare noun may be neither."""
    return verdict.kind is Kind.IGNORE or (verdict.kind is Kind.FIRE and not verdict.asks)


def _cased(keyword: str, written: str) -> str:
    """To the decoder, "Not" and "not" are different words."""
    return keyword[0].upper() + keyword[1:] if written[:1].isupper() else keyword


def spaced(before: str, name: str) -> tuple[str, str]:
    """In Whisper's tokens a space belongs to the word after it, and English begins with one."""
    lead = " " if before[:1].isascii() and before else ""
    space = " " if name.isascii() or before.endswith(" ") else ""
    return lead + before.rstrip(), space + name
