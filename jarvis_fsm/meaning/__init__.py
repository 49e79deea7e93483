"""Recall by meaning: a sentence model that turns texts into vectors, and the index of every line's vector."""

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
