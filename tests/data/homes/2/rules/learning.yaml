# yaml-language-server: $schema=../schemas/learning.json
#
# How Jarvis learns. What it has learned is in learned.yaml.

# This many false fires of one kind add a rule that ignores that kind.
false_fires: 5
# This many reported misses of one kind add a spelling or an exception.
misses: 3
# A missed line's first or last word is taken for the name if it sounds this much like it, in percent.
missed_name_similarity: 50
# A new rule is first tried on the examples and on this many of the latest fires and lines.
# If it would change a verdict that stood, it is only proposed.
checked_history: 2000
# A false fire is recorded with this much talk on each side.
context_seconds: 10
