"""Choosing which talk goes with a request, and writing the prompt."""
