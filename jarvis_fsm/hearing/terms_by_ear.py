"""Asking the decoder whether a word is one of the user's own, misheard.

The words are never given to Whisper as a prompt, since it then writes them on noise.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from jarvis_fsm.hearing.acoustic import Score, spaced
from jarvis_fsm.hearing.judge import Judge
from jarvis_fsm.hearing.normal import normalise
from jarvis_fsm.hearing.sound import Ear, drawn_out, shorten
from jarvis_fsm.hearing.vocabulary import Mend, with_mends
from jarvis_fsm.model.vocabulary_rules import Term

_FOREIGN_WORD = re.compile(r"[ァ-ヺー]+|[A-Za-z]+")
_SHORTEST_SOUND = 5  # phonemes; anything shorter resembles too many words


def with_terms(judge: Judge, text: str, score: Score) -> str:
    """`text` with the user's words in place of those that the audio shows to be them. The name is left alone."""
    rules = judge.rules.glossary
    if not (rules.words and rules.acoustic.suspects):
        return text
    accepted = [
        suspect
        for suspect in _suspects(judge, text)[: rules.acoustic.suspects]
        if score(*spaced(text[: suspect.start], suspect.write)) >= rules.acoustic.accept_score
    ]
    return with_mends(text, sorted(accepted, key=lambda mend: mend.start))


def _suspects(judge: Judge, text: str) -> list[Mend]:
    """Each unlisted word that sounds like a listed one, with that spelling. The closest comes first."""
    rules, ear = judge.rules.glossary, Ear(judge.rules.sounds)
    spellings = _by_sound(rules.words)
    settled = (*judge.name_spans(text), *judge.vocabulary.known(text))
    scored = []
    for word in _FOREIGN_WORD.finditer(text):
        if any(start < word.end() and word.start() < end for start, end in settled):
            continue
        sound = _sound(word[0])
        if nearest := process.extractOne(sound, spellings.keys(), scorer=Levenshtein.normalized_similarity):
            similarity = ear.similarity(sound, nearest[0])
            if similarity >= rules.acoustic.suspect_similarity:
                scored.append((similarity, Mend(*word.span(), spellings[nearest[0]])))
    return [mend for _, mend in sorted(scored, key=lambda pair: -pair[0])]


@lru_cache(maxsize=2)
def _by_sound(terms: Sequence[Term]) -> dict[str, str]:
    """A `heard` spelling gives the sound of a word that has none of its own, and is mended later like any other."""
    spellings = (one for term in terms for one in (*term.heard, term.write) if _FOREIGN_WORD.fullmatch(one))
    return {sound: one for one in spellings if len(sound := _sound(one)) >= _SHORTEST_SOUND}


def _sound(word: str) -> str:
    return shorten(drawn_out(normalise(word)))
