// Everything that the page says, as [English, Japanese].

const WORDS = {
  standby: ["Standby", "待機"],
  meeting: ["Meeting", "会議"],
  learning: ["Learning", "学習"],
  mode: ["Mode", "モード"],
  until: ["until {0}", "{0} まで"],
  tokens: ["{0} tokens", "{0} トークン"],
  dryRun: ["Dry run", "ドライラン"],
  prompt: ["The prompt that would be sent", "送るはずだったプロンプト"],
  overCap: ["This fire used more than tokens_per_fire.", "1回の上限（tokens_per_fire）を超えました。"],
  notCalled: ["Not called", "呼んでない"],
  undo: ["Undo", "元に戻す"],
  answerThis: ["Answer this", "これに答える"],
  ask: ["Ask", "聞く"],
  typeHere: ["Type a request", "依頼を入力"],
  noCards: ["Say “{0}, …” or type above. Answers appear here.", "「{0}、〜して」と話すか、上に入力してください。回答はここに出ます。"],
  lastGood: ["Its last good version is in use.", "直前の正常な内容で動いています。"],
  offline: ["Jarvis is not running. Reconnecting…", "Jarvis に接続できません。再接続しています…"],
  opening: ["Opening the microphone", "マイクを開いています"],
  loading: ["Loading the speech model", "音声モデルを準備中"],
  listening: ["Listening", "聞いています"],
  no_signal: ["No signal", "信号なし"],
  unavailable: ["No microphone", "マイクなし"],
  reading: ["Reading {0}", "{0} を読み込み中"],
  ended: ["Typed requests only", "入力のみ受付中"],
};

export const language = navigator.language.startsWith("ja") ? "ja" : "en";

export const say = (key, ...values) =>
  WORDS[key][language === "ja" ? 1 : 0].replace(/\{(\d)\}/g, (_, index) => values[index]);

/** A text that the daemon sent in both languages. */
export const pick = (text) => text[language];

export const number = (value) => value.toLocaleString(language);

/** The time of day in the daemon's zone, which its timestamps are already in. */
export const clock = (timestamp) => timestamp.slice(11, 16);
