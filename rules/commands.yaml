# yaml-language-server: $schema=../schemas/commands.json
#
# Things to tell Jarvis that cost no tokens. All but `called` need the name.

# A mode is named by one of its `words` and this marker (「会議モード」), or by one of its `phrases` alone.
mode_marker: [モード, もど, mode]
standby:
  words: [待機, スタンバイ, 通常, 普通, ノーマル, 節約, standby, stand by, normal, idle]
  phrases: [待機, スタンバイ, standby, stand by, 会議終了, 会議終わり, 会議おわり, ミーティング終了, meeting is over, "meeting's over"]
meeting:
  words: [会議, ミーティング, 打ち合わせ, 打合せ, meeting, conference]
  phrases: [会議開始, 会議スタート, ミーティング開始, ミーティングスタート]
learning:
  words: [学習, ラーニング, トレーニング, 勉強, 練習, learning, training]
  phrases: [学習開始]

# How closely the word before the marker must sound like a mode's, in percent. Whisper writes 買いにモード.
similarity: 75

# Words that ask for the switch.
switch: [
  して, しといて, しておいて, しよう, しましょう, します, する, しろ, なって, 切り替え, 切替, 切りかえ, きりかえ, 変えて, かえて, 変更, 移行, 入って, 入れて, 入ろう,
  戻して, 戻って, 戻ろう, 戻しといて, 戻しておいて, もどして, もどって, 開始, スタート, 始めて, はじめて, 始めよう, 起動, オン, 設定, セット, お願い, おねがい, 頼む,
  よろしく, いこう, 行こう, いきましょう, 行きましょう, いきます, いくよ, 有効, 入り, 入る, なり, なろう, 変え, 戻り, 戻る, 戻し, 戻す, 移って, 移り, 移ろう, 上げて, 下げて,
  始め, 行きます, 行くよ, いって, 行って, したい, でいい, がいい, 発動, 突入, チェンジ,
  switch, change, go, set, turn, put, enter, start, begin, activate, enable, use, return, back, "on",
]

# Words that end a mode, which means standby.
end: [
  終了, 解除, オフ, 終わり, おわり, 終わって, 終わろう, 終えて, おしまい, やめて, やめよう, 止めて, 停止, 切って, 抜けて, 抜ける, 終わる, 終わらせて, 終了する, やめる, やめ, 解いて, ストップ, 無効, キャンセル, もういい,
  end, exit, stop, leave, quit, "off", disable, deactivate, cancel, finish, out of, over,
]

# Beside a mode, these mark it as the one being left: 「待機モードから」, "from standby mode".
leaving: [から, from]

# Words that may stand around a command and change nothing.
padding: [
  に, へ, で, を, は, ね, よ, な, だ, です, て, てて, といて, ておいて, おいて, ます, ください, 下さい, くれ, くれる, くれない, くれますか, もらえる, もらえますか, いたします,
  ましょう, よう, んだけど, もらっていい, いただけますか, 以降は, 今, しばらく, すぐ,
  ほしい, 欲しい, 今から, いまから, これから, ここから, 今日は, そろそろ, もう, また, じゃあ, では, 一旦, いったん, とりあえず, ちょっと,
  to, into, in, the, it, us, yourself, please, now, can you, could you, would you, "let's", "let us", again, from now on, from here, from here on, for now, for me, time for, thanks,
]

# Restart the current mode's hours.
extend: [延長, 継続, 時間延長, 延ばして, 伸ばして, extend, extend the time, more time]

# Close the microphone. It cannot hear you ask for it back, so resume on the dashboard or with `jarvis resume`.
pause: [
  一時停止, ポーズ, 聞かないで, 聴かないで, 聞くのやめて, 聞くのをやめて, 聞くの止めて, 聞くのを止めて, オフレコ, 席を外して, 耳をふさいで, 耳を塞いで, ミュート,
  マイクオフ, マイクをオフ, マイク切って, マイクを切って, マイク止めて, マイクを止めて, マイク停止, 録音停止, 録音を停止, 録音止めて, 録音を止めて, 録音やめて, 録音をやめて, 録音しないで,
  この先はオフレコ, ここから先はオフレコ, ここからの話はオフレコ, これからの話はオフレコ, 話すことはオフレコ, 言うことはオフレコ, 記録しないで, go off the record, going off the record, "we're off the record",
  pause, pause listening, pause the microphone, pause recording, stop listening, stop recording, "don't listen", off the record, mute, mute the microphone, turn off the microphone, mic off,
]

# "I did call you": answers the last ignored line that had the name, up to `called_window_seconds` later.
called: [
  今呼んだ, 今呼びました, 今呼んだんだ, 今呼んだんだけど, 今のは呼んだ, 今のは呼んだんだ, 今のは呼びかけ, さっき呼んだ, 君を呼んだ, 君を呼んだんだ, 今のに答えて,
  i was calling you, i just called you, i did call you, i was talking to you, that was for you,
]
called_window_seconds: 60

examples:
  - {text: "{name}会議モード", expect: "mode:meeting"}
  - {text: "{name}、学習モードに切り替えて", expect: "mode:learning"}
  - {text: "{name}、会議モード終了", expect: "mode:standby"}
  - {text: "{name}, switch to meeting mode.", expect: "mode:meeting"}
  - {text: "{name}、延長", expect: command}
  - {text: "{name}、一時停止", expect: command}
  - {text: "{name}、ちょっと聞かないで", expect: command}
  - {text: "{name}, stop listening.", expect: command}
  - {text: "{name}、一時停止の標識について教えて", expect: fire}
  - {text: "今呼んだよ", expect: command}
  - {text: "{name}、会議モードの上限はいくつ?", expect: fire}
  - {text: "会議モードにするのを忘れそう", expect: ignore}
