"""The notes folder: a Markdown file for each meeting that has minutes. It is an export that outlasts retention."""
