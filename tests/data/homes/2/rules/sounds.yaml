# yaml-language-server: $schema=../schemas/sounds.json
#
# Whisper seldom spells a name or a command right, so Jarvis compares sounds.
# Kana and Latin letters are turned into sounds by rule; this file says which sounds pass for each other.

# Swapping sounds within a group costs half as much as any other change.
# A name's consonants may change only within their groups, which is why サービス is never ジャービス.
alike:
  - [j, ch, sh]
  - [b, p, f, m]
  - [s, z]
  - [t, d]
  - [k, g]
  - [i, e]
  - [a, o]

# Whisper hears these inside a long vowel: ジャービス becomes ジャワビス or ジャラビス.
in_long_vowels: [w, r, h, b, y]

# How to read the kanji in retractions and commands, and the homophones that Whisper writes for them.
readings:
  - {reading: よん, spellings: [呼ん, 読ん, 詠ん]}
  - {reading: よび, spellings: [呼び, 予備]}
  - {reading: ご, spellings: [誤, 御, 五, 語, 後, 互, "5"]}
  - {reading: はん, spellings: [反, 飯, 半, 判, 犯, 版]}
  - {reading: はんのう, spellings: [反応]}
  - {reading: のう, spellings: [能, 脳, 納, 農]}
  - {reading: さ, spellings: [作, 差, 茶]}
  - {reading: さん, spellings: [参]}
  - {reading: どう, spellings: [動, 道, 堂, 同, 導]}
  - {reading: はっか, spellings: [発火, 発下, 発過, 発花]}
  - {reading: けんち, spellings: [検知, 見地]}
  - {reading: だま, spellings: [黙, 騙]}
  - {reading: ちが, spellings: [違]}
  - {reading: いま, spellings: [今]}
  - {reading: わけ, spellings: [訳]}
  - {reading: かい, spellings: [会, 回, 階, 界, 海, 買い, 貝, 怪, 快, 懐]}
  - {reading: ぎ, spellings: [議, 義, 技, 疑, 儀]}
  - {reading: たい, spellings: [待, 対, 体, 大, 耐, 退, 隊, 帯]}
  - {reading: き, spellings: [機, 気, 期, 器, 記, 木, 起]}
  - {reading: に, spellings: ["2", 二]}
  - {reading: いく, spellings: [育]}
  - {reading: がく, spellings: [学, 楽, 額]}
  - {reading: かく, spellings: [各]}
  - {reading: しゅう, spellings: [習, 週, 集, 収, 州, 修, 終]}
  - {reading: りょう, spellings: [了]}
  - {reading: えんちょう, spellings: [延長, 園長]}
