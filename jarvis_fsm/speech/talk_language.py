"""Choosing each utterance's language under `speech.language: auto`."""

from collections.abc import Callable, Mapping

# Shorter sound than this, with the quiet at its ends, is a word or two. Whisper often mistakes their language.
_SHORT_SECONDS = 1.8
# By how much, in log-probability, another language must then beat that of the talk.
_MARGIN = 1.5
# Whisper leans to English when sound is unclear. English speech leads by 4 to 8, and Japanese across a room can trail by 3.
_LEAN_TO_ENGLISH = 3.0
_LONGEST_UNSPACED_WORD = 4


class TalkLanguage:
    """Remembers the language of the talk so far, which a short utterance never changes."""

    def __init__(self) -> None:
        self._current: str | None = None

    def transcribe(
        self, seconds: float, likelihoods: Mapping[str, float], write: Callable[[str], str]
    ) -> str:
        """Have the speech written in its language, which is the last one given to `write`.

        `likelihoods` has the log-probability of each language to choose from.
        """
        likelihoods = _corrected(likelihoods)
        likeliest = max(likelihoods, key=likelihoods.__getitem__)
        if seconds >= _SHORT_SECONDS:
            self._current = likeliest
        if self._current is None or self._current == likeliest:
            return write(likeliest)
        if likelihoods[likeliest] - likelihoods[self._current] >= _MARGIN:
            text = write(likeliest)
            if not _is_one_word(text):
                return text
        return write(self._current)


def _corrected(likelihoods: Mapping[str, float]) -> Mapping[str, float]:
    if "ja" in likelihoods and likelihoods.get("en") == max(likelihoods.values()):
        return {**likelihoods, "ja": likelihoods["ja"] + _LEAN_TO_ENGLISH}
    return likelihoods


def _is_one_word(text: str) -> bool:
    """Japanese has no spaces to count words by."""
    return len(text.split()) <= 1 and (
        text.isascii() or sum(map(str.isalnum, text)) <= _LONGEST_UNSPACED_WORD
    )
