"""Where words come from: the microphone, recordings and transcripts, with voice detection and Whisper."""

SAMPLE_RATE = 16_000
