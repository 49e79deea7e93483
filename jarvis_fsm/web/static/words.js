// Everything that the page says, as [English, Japanese].

const WORDS = {
  cards: ["Cards", "カード"],
  transcript: ["Transcript", "文字起こし"],
  learned: ["Rules", "ルール"],
  machines: ["Machines", "状態機械"],
  hide: ["Hide", "隠す"],
  hidden: ["The talk is hidden for screen sharing. Press H to show it.", "画面共有のため会話を隠しています。H キーで戻ります。"],
  otherLanguage: ["日本語", "English"],
  theme: ["Light or dark", "ライトとダークの切り替え"],

  opening: ["Opening the microphone", "マイクを開いています"],
  loading: ["Loading the speech model", "音声モデルを準備中"],
  listening: ["Listening", "聞いています"],
  paused: ["Paused", "一時停止中"],
  no_signal: ["No signal", "信号なし"],
  unavailable: ["No microphone", "マイクなし"],
  reading: ["Reading {0}", "{0} を読み込み中"],
  ended: ["Typed requests only", "文字入力のみ"],
  offline: ["Not running. Reconnecting…", "停止中です。再接続しています…"],
  signedOut: ["Open the address that `jarvis state` prints.", "`jarvis state` が表示するアドレスを開いてください。"],
  pause: ["Pause", "一時停止"],
  resume: ["Resume", "再開"],

  minutes: ["Minutes", "議事録"],
  searchHere: ["Search the talk and answers", "会話と回答を検索"],
  nothingFound: ["Nothing was found.", "見つかりませんでした。"],
  passages: ["Earlier passages sent: {0}", "参照した過去の発言 {0} 件"],
  covers: ["Covers {0}", "対象: {0}"],
  coversOnly: ["Covers only {0}", "対象は {0} のみです"],

  mode: ["Mode", "モード"],
  standby: ["Standby", "待機"],
  meeting: ["Meeting", "会議"],
  learning: ["Learning", "学習"],
  left: ["{0} left", "残り {0}"],
  tokens: ["{0} tokens", "{0} トークン"],
  callsLeft: ["about {0} calls left", "残り約 {0} 回"],
  exhausted: ["Stopped at the cap", "上限で停止中"],
  addTokens: ["Add 10,000 tokens", "1万トークン追加"],
  dryRun: ["Dry run", "ドライラン"],
  dismiss: ["Dismiss", "閉じる"],
  applyNow: ["Apply now", "今すぐ適用"],
  lastGood: ["Its last good version is in use.", "直前の正常な内容で動いています。"],

  ask: ["Ask", "聞く"],
  typeHere: ["Type a request", "依頼を入力"],
  noCards: ["Say “{0}, …” or type above. Answers appear here.", "「{0}、〜して」と話すか、上に入力してください。回答はここに出ます。"],
  noCardsThen: ["No calls on this day.", "この日の呼びかけはありません。"],
  prompt: ["The prompt that would be sent", "送るはずだったプロンプト"],
  dryRunNext: ["For real answers, run Jarvis with claude installed and without --dry-run.", "実際に回答させるには、claude を入れて --dry-run なしで起動してください。"],
  overCap: ["This fire used more than tokens_per_fire.", "1回の上限（tokens_per_fire）を超えました。"],
  false_fire: ["Jarvis was not called, and learns from this.", "誤反応として学習に使います。"],
  unconfirmed: ["Was Jarvis not called? It learns nothing until you confirm.", "誤反応でしたか？確認するまで学習には使いません。"],
  cancelled: ["Taken back. Nothing is learned from it.", "取り消しました。学習には使いません。"],
  wrong: ["Marked as wrong, and left out of later answers. No rule is learned.", "誤答として、以後の回答には使いません。ルールは学習しません。"],
  answeredAs: ["Asked again as #{0}.", "#{0} で聞き直しました。"],
  copy: ["Copy", "コピー"],
  copied: ["Copied", "コピーしました"],
  notCalled: ["Not called", "呼んでない"],
  badAnswer: ["Bad answer", "悪い回答"],
  undo: ["Undo", "元に戻す"],
  answerThis: ["Answer this", "これに答える"],
  askAgain: ["Ask again", "もう一度"],

  day: ["Day", "日付"],
  today: ["Today", "今日"],
  backToToday: ["Back to today", "今日に戻る"],
  showingDay: ["Showing {0}.", "{0} を表示しています。"],
  earlier: ["Earlier lines", "前の発話を表示"],

  trySentence: ["Try a sentence", "文を試す"],
  tryIt: ["Try", "判定"],
  fire: ["A call", "呼びかけ"],
  ignore: ["Ignored", "無視"],
  await: ["Waits for a request", "依頼を待つ"],
  retract: ["A retraction", "取り消し"],
  command: ["A command", "コマンド"],
  rules: ["Learned rules", "学習したルール"],
  noRules: ["Nothing yet. Mark false fires “Not called”, and those of one kind become a rule.", "まだありません。誤反応に「呼んでない」を付けると、同じ種類のものがルールになります。"],
  proposed: ["Proposed", "提案中"],
  conflict: ["It would also change the verdict on “{0}”.", "「{0}」の判定も変わります。"],
  ruleFacts: ["since {0} · applied {1} times", "{0} から · 適用 {1} 回"],
  evidence: ["From {0} cases", "根拠 {0} 件"],
  accept: ["Accept", "適用する"],
  remove: ["Remove", "削除"],
  facts: ["Remembered facts", "覚えていること"],
  noFacts: ["Nothing yet. Say “remember that…”, and it is kept here.", "まだありません。「覚えておいて、〜」と頼むと、ここに残ります。"],
  reports: ["Weekly report", "週次レポート"],
  retractionRate: ["Retraction rate", "取り消し率"],
  tokensSpent: ["Tokens", "トークン"],
  live: ["Answers", "回答"],

  trace: ["Trace of a fire", "発火の経過"],
  next: ["Next: {0}", "次: {0}"],
};

export const language = localStorage.language ?? (navigator.language.startsWith("ja") ? "ja" : "en");

export const say = (key, ...values) =>
  WORDS[key][language === "ja" ? 1 : 0].replace(/\{(\d)\}/g, (_, index) => values[index]);

/** A text that the daemon sent in both languages. */
export const pick = (text) => text[language];

export const number = new Intl.NumberFormat(language).format;

/** The time of day in the daemon's zone, which its timestamps are already in. */
export const clock = (timestamp) => timestamp.slice(11, 16);

export const dayAndClock = (timestamp) => `${timestamp.slice(5, 10)} ${clock(timestamp)}`;
