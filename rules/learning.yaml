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

# The only endings that a rule can be about, so keep those of ordinary requests out: て, ください, ですか.
# A sentence with a request or a question word in it stays a call, however it ends.
endings:
  # These make a remark with or without a question mark. An English one counts after a comma.
  tags: [
    んじゃない, じゃない, んじゃね, じゃね, じゃん, くない, くね, よね, だよね, ですよね, よな, だね, ですね, ますね, たね, るね, いね,
    でしょ, だろ, もんね, かも, かもね, かもしれない, のかな, のかね, んだって, んちゃう, やん, やろ,
    right, huh, eh, "isn't it", "wasn't it", "doesn't it", "didn't it", "hasn't it", "isn't he", "wasn't he", "doesn't he", "didn't he",
  ]
  # These may follow a tag: 「じゃないの」.
  after_tags: [の, か, かな, かなあ, ですか, っすか, あ, え]
  # These make a remark only without a question mark.
  statements: [
    てた, でた, ていた, てました, てる, でる, ている, てます, てない, かった, だった, でした, なった, くれた, ちゃった, らしい, らしいです,
    たみたい, るみたい, いみたい, っぽい, そうです, 気がする, と思う, と思います, はず, すぎ, すぎる,
  ]
