"""Where words come from: the microphone, recordings and transcripts, with voice detection and Whisper."""

SAMPLE_RATE = 16_000
FULL_WINDOW = 1500  # Whisper's 30 seconds, in encoder positions
