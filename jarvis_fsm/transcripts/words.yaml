# Words that tell talk from the rest of a saved transcript. Each is a regular expression, matched whole and in any case.

# Lines that a meeting tool adds. They are dropped only from a file in such a tool's layout.
fixed_lines:
  - 'Transcribed by https?://\S+'
  - '.{1,60} (started|stopped) transcription'
  - '.{1,60}が文字起こしを(開始|停止)しました。?'
  - '(Transcription|Meeting) ended after [\d:]+\W*'
  - '[\d:]+ ?(より)?後に(文字起こし|会議)が終了しました\W*'
  - 'This editable transcript was computer generated.*'
  - 'この編集可能な文字起こしは.*'
  - 'CHAT MESSAGES'
  - 'Transcript saved using .*'
  - '[-=_]{3,}'

# Labels that are a speaker's wherever they stand.
numbered_speakers:
  - '(speaker|話者|スピーカー|発言者)[ _]?(\d+|[a-z?])'

# Words before a colon that are part of what was said.
not_speakers:
  - '((hey|ok|okay|ねえ|ねぇ) ?)?(jarvis|ジャービス|ジャーヴィス)'
  - 'notes?|to-?do|agenda|action( items?)?|decision|conclusion|summary|reason|topic|subject|title|date|time|place|status'
  - 'result|owner|due|deadline|next( steps?)?|question|answer|example|warning|error|info|debug|ps|re|(step|option) \w+'
  - '結論|理由|議題|決定(事項)?|宿題|課題|担当者?|期限|日時|日付|場所|件名|目的|背景|概要|要約|結果|備考|補足|注意?|メモ|質問|回答|例|次回|参加者|出席者'
