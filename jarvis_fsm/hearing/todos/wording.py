"""One task's words, taken apart into what is to be done, by whom and by when."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields

from jarvis_fsm.hearing.normal import GAPS, normalise
from jarvis_fsm.hearing.phrases import phrases, spelt_out
from jarvis_fsm.hearing.todos.deadline import Deadlines, whole_words
from jarvis_fsm.hearing.todos.people import People
from jarvis_fsm.model.rules import Rules

_LONGEST_TASK = 1000  # characters; a longer one is kept whole
_MARKUP = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])|\*\*|~~|`|(?<!\w)[*_]{1,3}(?=\S)|(?<=\S)[*_]{1,3}(?!\w)"
)
_BOLD_START = re.compile(r"\*\*(?P<bold>[^*:：]+)\*\* +(?=\w)")
_ASIDE = re.compile(r" ?[(（【\[]((?:[^()（）【】\[\]]|[(（][^()（）]*[)）])+)[)）】\]](?!\()")
_BREAK = re.compile(
    r"( ?(?:[—–―→|｜;；、，。]+|(?<!\d)[／：]|[／：](?!\d)|: |,(?! ?\d{3})| -+ | / |\. (?!\d)) ?)(?![^(（]*[)）])"
)
_BETWEEN_FACTS = re.compile(r"[、，;；|｜—–]|,(?! ?\d{4})|(?<!\d)／| / | - |・(?=\d)")
_MENTION = re.compile(r"(?<![\w.])@([^\s:：,、()（）]+)")
_MENTION_AT_AN_END = re.compile(r"^(@\w+) (?=\w)|(?<=\w) (@\w+)$")
_EDGES = " :：、，,;；—–―→|｜/／"


@dataclass(slots=True)
class Facts:
    """What is None was not said, and what is empty was said to be undecided."""

    text: str = ""
    owner: str | None = None
    due: str | None = None
    done: bool | None = None

    def add(self, other: "Facts") -> None:
        """What is known already stays."""
        self.text = self.text or other.text
        self.owner = self.owner or (self.owner if other.owner is None else other.owner)
        self.due = self.due or (self.due if other.due is None else other.due)
        self.done = other.done if self.done is None else self.done


def plain(markdown: str) -> str:
    """One line, without emphasis or escapes."""
    return " ".join(_MARKUP.sub(lambda found: found["escaped"] or "", markdown).split())


def _set_off(mention: re.Match[str]) -> str:
    return f"{mention[1]}: " if mention[1] else f": {mention[2]}"


class Wording:
    def __init__(self, rules: Rules, speakers: Iterable[str]) -> None:
        own = self._rules = rules.todos
        self.people, self.deadlines = People(own.people, speakers), Deadlines(rules)
        self._labels = {kind.name: getattr(own.labels, kind.name) for kind in fields(own.labels)}
        any_label = whole_words(*(word for words in self._labels.values() for word in spelt_out(words)))
        self._labelled = re.compile(
            rf"(?P<label>{any_label})(?:(?P<colon> ?[:：] ?)|は| |)(?P<value>.*)", re.IGNORECASE
        )
        self._label_last = re.compile(
            rf"(?P<value>.+?)(?P<colon>)(?<![ -~])(?P<label>{any_label})"
        )  # 「佐藤担当」
        self._next_label = re.compile(
            rf"(?<=[^\s:：、，,;；(（/／|—–-]) (?={any_label} ?[:：])", re.IGNORECASE
        )
        self._subject = re.compile(rf"(.{{1,40}}?) ?{whole_words(*spelt_out(own.people.acts))}.+")

    def label_of(self, words: str) -> str | None:
        """The field of `Labels` that these words are one of."""
        text = normalise(words).strip(GAPS)
        return next((kind for kind, labels in self._labels.items() if text in phrases(labels).forms), None)

    def given(self, label: str | None, value: str) -> Facts:
        """What a value under this label says."""
        text = normalise(value).strip(GAPS)
        known = value if any(map(str.isalnum, value)) and not self._is_undecided(value) else ""
        match label:
            case "text":
                return Facts(text=value)
            case "owner":
                return Facts(owner=known.replace("@", ""))
            case "due":
                return Facts(due=known)
            case "state":
                return Facts(done=text in phrases(self._rules.finished).forms)
        return Facts()

    def read(self, markdown: str) -> Facts:
        """The text is empty where there are only labelled facts, as in 「担当: 佐藤」."""
        if (bold := _BOLD_START.match(markdown)) and self.people.maybe(bold["bold"]):
            markdown = f"{bold['bold']}: {markdown[bold.end() :]}"
        text, facts = plain(markdown), Facts()
        if len(text) > _LONGEST_TASK:
            return Facts(text)
        text = self._without_asides(_MENTION_AT_AN_END.sub(_set_off, text), facts, guess=False)
        pieces = self._without_labelled(_BREAK.split(self._next_label.sub("; ", text)), facts)
        pieces = self._without_ends(pieces, facts)
        facts.text = self._without_asides("".join(pieces), facts, guess=True).strip(_EDGES).rstrip(".。")
        facts.add(self._in_the_sentence(facts.text))
        return facts

    def _without_asides(self, text: str, facts: Facts, *, guess: bool) -> str:
        """Takes the facts out of brackets. A lone word there is taken for a name only on a `guess`, at either end."""

        def what_is_left(aside: re.Match[str]) -> str:
            parts = [part.strip() for part in _BETWEEN_FACTS.split(self._next_label.sub("; ", aside[1]))]
            is_at_an_end = not (text[: aside.start()] and text[aside.end() :].strip("。."))
            is_dated = any(self.deadlines.is_one(part) or self._fact(part, Facts()) for part in parts)
            left = self._take_facts(parts, facts, guess=is_dated or (guess and is_at_an_end))
            if left == parts:
                return aside[0]
            return aside[0].replace(aside[1], ", ".join(left)) if left else ""

        return _ASIDE.sub(what_is_left, text).strip()

    def _take_facts(self, parts: list[str], facts: Facts, *, guess: bool) -> list[str]:
        """The parts that are not facts. A name after the owner's is another owner, and a date after the deadline is more of it."""
        left, follows_owner, follows_due = [], False, False
        for part in parts:
            had_owner, had_due = bool(facts.owner), bool(facts.due)
            if follows_due and self.deadlines.is_one(part):
                facts.due = f"{facts.due}, {part}"
                continue
            if follows_owner and not self._fact(part, Facts()) and self.people.maybe(part):
                facts.owner = f"{facts.owner}, {part.lstrip('@')}"
                continue
            if found := self._fact(part, facts) or self._name(part, facts, guess=guess):
                facts.add(found)
            else:
                left.append(part)
            follows_owner = bool(facts.owner) and not had_owner
            follows_due = bool(facts.due) and not had_due
        return left

    def _without_labelled(self, pieces: list[str], facts: Facts) -> list[str]:
        """`pieces` are words and the breaks between them, in turn. A colon is a break, so a label is a piece."""
        kept: list[str] = []
        rest = ["", *pieces]
        while rest:
            gap, words, *rest = rest
            label = self.label_of(words) if rest and rest[0].strip() in (":", "：") else None
            if label in ("owner", "due", "state"):
                _, value, *rest = rest
                while label == "owner" and rest and rest[0].strip() in ("、", ",") and self._is_name(rest[1]):
                    value, rest = value + "".join(rest[:2]), rest[2:]
                facts.add(self.given(label, value.rstrip(".")))
            elif label != "text":
                kept += [gap, words]
        return kept[1:]

    def _without_ends(self, pieces: list[str], facts: Facts) -> list[str]:
        """Takes unlabelled names and deadlines off both ends. A name that is certain comes before a likely one."""
        for guess in (False, True):
            if (names := self._leading_names(pieces)) and (found := self._name(names, facts, guess=guess)):
                rest = "".join(pieces).removeprefix(names)
                if not (
                    guess and self.deadlines.is_one(pieces[-1]) and self._is_name(pieces[-3][len(names) :])
                ):
                    facts.add(found)
                    pieces = _BREAK.split(rest)[2:]
            while len(pieces) > 1:
                last, is_set_off = pieces[-1].rstrip("."), pieces[-2].strip() not in ("、", ",", "。", ".")
                found = self._fact(last, facts) or self._name(last, facts, guess=guess and is_set_off)
                if last and not found:
                    break
                facts.add(found or Facts())
                pieces = pieces[:-2]
        return pieces

    def _leading_names(self, pieces: list[str]) -> str:
        """The words before the first break that is not a comma, if there is one."""
        breaks = (
            at for at in range(1, len(pieces), 2) if pieces[at].strip() not in ("、", ",", "/", "／", ".")
        )
        end = next(breaks, 0)
        return "".join(pieces[:end]) if "".join(pieces[end + 1 :]) else ""

    def _fact(self, words: str, known: Facts) -> Facts | None:
        """What these words say, if they are a labelled fact, a deadline or "undecided"."""
        if self._is_undecided(words):
            return Facts()
        if normalise(words) in phrases(self._rules.finished).forms:
            return Facts(done=True)
        if labelled := self._labelled.fullmatch(words) or self._label_last.fullmatch(words):
            label, value = self.label_of(labelled["label"]), labelled["value"]
            has_colon = bool(labelled["colon"])
            fits = self.people.maybe(value) if label == "owner" else self.deadlines.is_one(value)
            if label in ("owner", "due", "state") and (has_colon or fits or self._is_undecided(value)):
                return self.given(label, value)
        return Facts(due=words) if not known.due and self.deadlines.is_one(words) else None

    def _name(self, words: str, known: Facts, *, guess: bool) -> Facts | None:
        if known.owner is None and self._is_undecided(words):
            return Facts(owner="")
        if known.owner is None and (self._is_name(words) if guess else self.people.surely(words)):
            return self.given("owner", words)
        return None

    def _is_name(self, words: str) -> bool:
        return self.people.maybe(words) and not (self.label_of(words) or self._fact(words, Facts()))

    def _is_undecided(self, words: str) -> bool:
        """As in 「未定」 and 「担当・期限は未定」."""
        text, own = normalise(words), self._rules
        beside = phrases(own.undecided, own.labels.owner, own.labels.due, own.layout.beside_nothing)
        return bool(phrases(own.undecided).within(text)) and beside.cover(text)

    def _in_the_sentence(self, text: str) -> Facts:
        """These stay in the text, which would not read well without them."""
        subject = self._subject.fullmatch(text)
        owner = ", ".join(_MENTION.findall(text)) or (subject and self._is_subject(subject[1]) and subject[1])
        return Facts(owner=owner or None, due=self.deadlines.inside(text) or None)

    def _is_subject(self, words: str) -> bool:
        """A capital marks an English name, but 「納期は」 looks just like 「佐藤は」."""
        return self.people.surely(words) or (words.isascii() and self._is_name(words))
