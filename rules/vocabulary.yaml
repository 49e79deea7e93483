# yaml-language-server: $schema=../schemas/vocabulary.json
#
# Your own words: products, people, jargon. `jarvis rules add word Kubernetes --heard クバネティス` adds one.
# Each `heard` spelling is replaced by `write`, as a whole word. Width and letter case do not matter.
#
# words:
#   - {write: Kubernetes, heard: [クバネティス, cube a netties]}
#   - {write: キントーン}

# From audio, Whisper's decoder is also asked whether a katakana or Latin word is one of these, misheard.
acoustic:
  # At most this many words in an utterance, each sounding at least this much like one of yours. 0 turns it off.
  suspects: 2
  suspect_similarity: 70
  # From this mean log-probability up, it is your word.
  accept_score: -1.6

words: []
