# yaml-language-server: $schema=../schemas/speakers.json
#
# Telling voices apart, with the `speakers` extra. docs/speakers.md gives the steps.
# Likeness is about 1 for two stretches of one voice, and about 0.3 for two voices.

voices:
  # A turn that is this like a known voice is that voice. Raise it if two people share a label, and lower it if one gets two.
  same_likeness: 0.65
  # A voiceprint of this much speech is half noise, so less is asked of a short one.
  noisy_seconds: 1.5
  # A shorter turn goes to the nearest known voice, and never begins another.
  new_voice_seconds: 1.0
  # So does every turn, once there are this many voices on one input.
  most: 20

# Splitting an utterance where the speaker changes.
turns:
  shortest_seconds: 1.0
  # How much speech on each side of a point is compared.
  compared_seconds: 3.0
  # A quick look finds the point where the two sides are least alike. Below this, each is then heard by itself.
  suspect_likeness: 0.9
  # The utterance is split if they are then below this.
  split_likeness: 0.6

# A call never waits for its voiceprint. One is made while the person is still speaking, this far into each utterance.
head_start_seconds: [0.5, 2.0]
