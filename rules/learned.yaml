# yaml-language-server: $schema=../schemas/learned.json
#
# Jarvis adds what it learns here. Delete an entry to remove its rule for good, or add your own.
#
#   ignore_after  the name followed by `pattern` is a mention, with or without a comma
#   ignore_ending a remark that ends in `pattern`, one of the endings in learning.yaml, is a mention
#   ignore_name   `pattern` is not the name. It has no effect on a spelling listed in wake.yaml
#   call_after    the name followed by `pattern` is a call
#   add_name      `pattern` is the name
#
# `jarvis calibrate` adds spellings too, and may set `accept_score`, which then replaces the one in wake.yaml.

learned: []
