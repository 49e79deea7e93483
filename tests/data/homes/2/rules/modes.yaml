# yaml-language-server: $schema=../schemas/modes.json
#
# How many tokens Jarvis may spend. Counters restart at local midnight.

# Standby's cap counts what standby spent. The other two count the whole day.
standby:
  tokens_per_day: 30000
  tokens_per_fire: 8000
meeting:
  tokens_per_day: 200000
  tokens_per_fire: 8000
  hours: 3  # then back to standby
learning:
  tokens_per_day: 500000
  tokens_per_fire: 8000
  hours: 3

# A call this close to the end restarts the mode's hours.
call_extends_in_last_minutes: 10

budget:
  warning_percent: 80
  # An exhausted budget waits for a person, even past midnight, unless this is true.
  midnight_lifts_exhausted: false

prompt:
  # Older exchanges are shortened, then dropped, to keep a fire within this, answer included.
  aim_tokens: 5000
  longest_answer_tokens: 1500
  # What a dry run charges for the answer that it does not get.
  typical_answer_tokens: 300
  persona_lines: 100
  talk_characters: 400
  # Earlier requests with their answers. The latest is sent whole; the others are cut to this many characters.
  exchanges: 20
  shortened_characters: 80
  # The estimate behind a reservation. Real usage replaces it when the agent reports any.
  overhead_tokens: 300
  tokens_per_ascii_character: 0.3
  tokens_per_other_character: 1.25
