"""Jarvis as an application: the engine, and every query and action. It needs no daemon."""
