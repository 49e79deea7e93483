"""Who spoke: a voiceprint for each turn of speech, and the voices of one meeting. All of it stays in memory."""
