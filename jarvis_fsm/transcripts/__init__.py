"""Transcripts that other programs write: a reader for each format, and following a file as it grows."""
