"""Sound: input devices, audio files, and cutting sound into utterances."""

SAMPLE_RATE = 16_000
