# Model-written requests, each under the task that should take it and what that should make of it.
# A number is a length in seconds. They are said at 10:00, after the name, and parted by `|` or by line ends.
off_record:
  "10": |
    直近十秒消して
  "20": |
    最後の20秒はカットしておいて
  "30": |
    最後の30秒削除してください|Can you strike the last thirty seconds|過去30秒を消してくれる？
  "40": |
    さっきの四十秒くらい消しといて
  "60": |
    さっきの1分なかったことにして|直近1分を記録から外して
  "90": |
    今の1分半、消しておいて|Erase the past 90 seconds please|今の1分30秒を消して
  "120": |
    過去二分間の記録を消去して|erase the last two minutes|直近の2分をカットしてください|さっきの2分間はオフレコにして
    今から2分前までの会話を削除|Remove the last two minutes from the transcript.|この2分ぐらいの話はオフレコでお願い
  "180": |
    直近3分の会話を消して|delete everything from the past 3 minutes|ここ3分の話を忘れて
  "240": |
    直近4分の発言を消去
  "300": |
    ここ5分くらいの話はオフレコで|5分前からの話、全部消して|Could you wipe the last five minutes?
  "600": |
    この10分の会話は記録しないで
  "last stretch": |
    今のはオフレコでお願いします|えーと今の話オフレコね|さっきの話はオフレコにしておいて|今の発言は記録しないで
    今の記録から消してください|あ、ごめん、今のなし。消して|今の話は議事録に載せないで|さっきのは忘れて
    今言ったこと忘れてくれる？|今のところカットしといて|すみません今の部分削除してもらえますか
    さっきの給料の話、オフレコで|今のはここだけの話ね|今の聞かなかったことにして|今の残さないでね|直前の発言を削除して
    ちょっと今のログから消しといてくれない|今のオフレコ|これオフレコなんで消しておいてください
    さっきの田中さんの件は記録に残さないでほしい|今のは内緒にしといて|いまのはおふれこで|今の会話、記録から外して
    今のはオフレコでお願いね、まだ発表前だから|strike that from the record|that was off the record|um, please forget what I just said
    can you delete that last bit?|don't record that|keep that out of the minutes|scratch that last part please|what I just said is off the record, okay?
    let's keep that off the record|あっ今のオフレコでよろしく|ごめんなさい、さっきのはオフレコにしてください
    今の人事の話はオフレコ扱いでお願いします|今のとこ消しといてもらっていい？|いまの話、外には出さないで
    今のくだりは議事録から抜いといて|今の発言なかったことにしてもらえるかな|うわ、言っちゃった。今の消して
    今しゃべったことは記録に残さないでください|さっき私が言ったことを削除してほしいんだけど
    今のはまだ非公開なので記録しないでください|今の話は忘れてください。|あー今のはオフレコってことで
    今のやつ履歴から消しておいてね|先ほどの発言はオフレコでお願いいたします|今の録音消せる？|今のはメモしないで
    さっきの金額、聞かなかったことにしといて|今のはオフレコな|今の話全部消去|今のはオフレコにしといてくれると助かる
    この話はここだけにしておいて|Oops, strike that last comment.|That last part was off the record.|Please remove what Tom just said.|Forget you heard that.
    Don't put that in the notes.|uh take that off the record please|pretend you didn't hear that|今のちょっとオフレコにしてもらえる？
    あ、いまのは記録に残さないでおいて|さっきの取引先の話は消しておいてください|今の一言は削除でお願いします
    えっと今の内容は議事録には書かないでね|今のはオフレコでお願いしたいんですけど|悪い、今の忘れてくれ|さっきのは内緒ね
    今話したこと全部消してくれますか|今のは誰にも言わないでね|ごめんごめん今のはオフレコだった
    直前のやりとりを消去しておいてもらえると助かります|今のはオフレコです。|さっきの悪口、消しといて
    今の話は記録から削除しておいてください|今のは無かったことで|それオフレコだから|今の部分は残さなくていいよ
    今のパスワード、記録から消して|今のところはカットで|いま言ったのは社外秘だから消して|Scratch what I said about the layoffs.
    Sorry, that's off the record.|Erase that, please.|please don't save what we just discussed|This stays between us.|Delete the part about salaries.
    that shouldn't be on the record|今のはオフレコにしといてな|今のオフレコでお願いできますでしょうか
    今のはオフレコでまだ誰にも言ってないから|ちょっと今の発言消しといてもらえます？
    さっき話した内容は記録に残さないようにしてください|今のは議事録に入れなくていいからね|いまのは内緒でたのむよ
    今のやりとりは削除しといてください|あ、まずい、今の消して消して|さっきの退職の件、忘れておいて
    今のはここだけの話にしてほしい|今の冗談だから記録しないで|先程の発言を取り消して記録から消してください
    今の話聞かなかったことにしてくれる？|ごめん今のところオフレコにさせて|今言った数字は消しておいて
    さっきのはログに残さないで|今のは秘密にしておいてください|今の会話を消去してくださいませんか
    一応今のオフレコにしときましょう|Hey, that was off the record, by the way.|Strike my last remark.|Please erase what she just said.
    Can we keep this off the record?|Forget I said that.|Don't log any of that.|Leave that out of the notes, please.|今のはオフレコにしておいてほしいな
    さっきの予算の話はオフレコでね|あの、今の発言は消していただけますか|今のは記録しなくていいよ
    いま話してた件は議事録から外しといて|今のはオフレコ、オフレコ|ごめん今のやっぱ消しておいて
    さっきのところ、なかったことにしてください|今のは内緒にしといてくださいね|えー今の話は一旦忘れてください
    今の削除お願い|さっき言ったのはオフレコだからね|今の話はここだけの秘密で
    今のは議事録には残さないでおいてもらえますか|ちょっと今のまずいから消しといて|今の彼の発言はカットしてください
    今のくだりオフレコでよろしくお願いします|直前の話をメモから消して|今のは聞かなかったことにしてね
    さっきの雑談は全部消していいよ|今の話は他言無用でお願いします|That bit was off the record.|Um, delete what I just said.
    Please strike that last sentence.|Let's keep that between us.|Forget the last minute.|Could you remove that from the notes?|Don't keep what he just said.
    九億だっけ？今のはオフレコで|「買収」の件はオフレコで|英語の点数の件はオフレコで|30分遅刻した件はオフレコで
    5秒で落ちる件はオフレコで
timer:
  "30": |
    30秒のカウントダウンお願いします
  "45": |
    45秒でタイマーセット
  "90": |
    90秒数えて|タイマー1分30秒
  "150": |
    2分半でタイマー
  "180": |
    タイマー3分|3分たったら呼んで|3分タイマーかけてもらえる|three minute timer please
  "240": |
    えーと、じゃあ4分計って
  "300": |
    5分タイマーお願い|あと5分したら教えて|5分経過したら合図して|set a timer for 5 minutes|五分だけ計ってもらっていい？
    5分議論するから時間になったら教えて|timer five minutes|休憩5分、時間になったら呼んで
  "360": |
    6分後に教えてくれる？
  "420": |
    タイマーを7分にセットしてもらえますか|発表時間7分なのでタイマーお願い
  "480": |
    8分でタイマーセットして
  "600": |
    10分後に知らせて|じゃあ10分休憩にするんで、終わったら教えて|give us ten minutes on the clock|10分のタイマースタートして
    Give me a heads up in ten minutes.|10分経ったら一声かけて
  "720": |
    えー、12分後にお知らせください|タイマー12分でお願いします|Set a timer for twelve minutes.
  "900": |
    えーっと15分経ったら教えてください|15分経ったらストップかけて|Start a 15 minute timer, please.|15分後に洗濯物ってリマインドして
    Could you let us know in 15 minutes?
  "1200": |
    20分測って|let me know when twenty minutes are up|あのー、20分後に一回声かけてもらえますか|二十分経ったら知らせてください。
  "1500": |
    25分のタイマーかけといて
  "1800": |
    三十分後にアラーム鳴らして|ping me in half an hour|あと30分で教えて
  "2400": |
    タイマー、40分で。
  "2700": |
    今から45分計ってください|Remind us in 45 minutes to wrap up.
  "3600": |
    1時間後にアラームお願い
  "5400": |
    1時間半たったら声かけてくれる？
  "7200": |
    2時間後にリマインドしてほしいんだけど|タイマーを2時間に設定
  "left": |
    タイマーあと何分？|残り時間どれくらい|タイマーってあとどのくらい残ってる|今セットしてるリマインダー教えて
    あと何秒ですか|how much time is left on the timer|タイマーの残りは？|あと何分残ってますか|タイマーいつ鳴る？|今タイマー何分
    残りどんくらい？|How's the timer doing?|How many minutes do we have left?|タイマーあとどんくらい|残り何分？|タイマーまだ動いてる？
    リマインダー何が入ってる？|あと何分で鳴る？|What's left on the timer?|Is the timer still running?
  "10:50": |
    10時50分になったら知らせてもらえる？
  "10:55": |
    11時5分前に教えて
  "11:00": |
    11時に会議あるからリマインドお願い
  "11:15": |
    11時15分に次の会議って教えて
  "11:30": |
    Remind me at 11:30 about the standup.
  "12:00": |
    お昼の12時にアラームセット|正午になったら知らせてね
  "13:00": |
    午後1時になったら昼休み終わりって言って
  "13:30": |
    13時半にリマインドください
  "14:00": |
    14時に教えてください
  "14:30": |
    午後2時半に田中さんに電話するのリマインドして|can you remind me at 2:30 to send the deck
  "15:00": |
    3時になったら教えて|午後3時にアラームを設定してください
  "16:00": |
    uh can you set an alarm for 4 pm
  "16:30": |
    4時半に薬飲むのをリマインド
  "16:45": |
    16時45分に声をかけてください
  "17:00": |
    夕方5時に日報のこと思い出させて|5時になったら帰るように言って
  "18:00": |
    18時にアラームかけといてくれる
  "cancel": |
    タイマーキャンセルして|やっぱタイマーいらない|さっきのタイマー取り消してください|アラーム解除|タイマーストップ
    never mind the timer|タイマー切って|ごめん、タイマーやめて|リマインダーを削除してください|タイマーもう大丈夫|Kill the timer.
    タイマー止めてもらえますか|アラームオフにして|タイマーはもういらないです|さっきのタイマーなしで|Please cancel my reminder.
own_state:
  "mode": |
    今何モード|今のモードは？|いまどのモードになってる|現在のモードを教えてください|あのー今って会議モードだっけ
    モード何になってますか|今どういう状態？|モード確認して|会議モードっていつまで？|what mode are you in|which mode is on right now?
    are you in meeting mode|今って何モードなの？|今なんのモードで動いてる|モード教えて|今は待機モードですか？
    ちなみに今のモードって何だっけ|会議モードになってる？|現在何モードでしょうか|What's the current mode?|Are we still in standby mode?
    tell me your mode|今は何のモードですか|モードどうなってる？|いま会議モード？|あれ、今って学習モードなの？
    現在のモードは何ですか。|会議モードあと何分で切れる？|今どっちのモード|Which mode are we in?|Is meeting mode on?|um what mode is this
    今モード何？|今って待機モード？|どのモードになってますか|えっと、今のモード教えてもらえる？|学習モード入ってる？
    会議モードはいつ終わる？|いま何モードだったっけ|What mode are we on?|are you in learning mode right now|今は何モードになってるの？
    いまのモードなに|会議モード中ですか？|ねえ、今どんなモード？|モードを教えてください|待機モードになってるよね？
    会議モードあとどれくらい？|What mode are you currently in?|Are we in meeting mode now?
  "budget": |
    あと何回呼べる|今日あと何回使えるの？|えっと、あと何回質問できますか|残りの回数教えて
    トークンあとどれくらい残ってる？|今日の残りトークンは|今日何回呼んだっけ|予算あとどれくらい？|まだ呼べる？
    今日どのくらいトークン使った|上限まであと何回ですか|あと何回くらい答えられそう？|今日の使用量を教えてください
    how many calls do I have left|how much budget do you have left today?|how many more questions can we ask|how many tokens have we used|あと何回使えますか？
    今日ってあと何回聞けるの|残り何回？|トークン残量教えて|あとどのぐらい使えるかな
    えーと今日トークンいくつ使いました？|まだ予算残ってる？|呼び出しはあと何回できる？|もう上限いった？
    今日の残りはどれくらい|How many calls have we got left?|What's left in your budget?|Are we running out of tokens?|how many more times can I call you today
    あと何回くらい呼べるんだっけ|今日は残り何回使えますか|トークンまだある？|えー、トークンの残りってどれくらい
    あと何問いける？|今日もう何回使った？|残りの予算を教えて|まだ質問できる？|あとどんくらい使える|トークン何割使った？
    How many questions are left today?|how much quota is left|What's our token usage so far?|あと何回ぐらい質問していいの|今日あとどれだけ使えるの？
    残り回数ってわかる？|トークンあとどのくらい？|今日のトークン使用量は？|まだ呼んでも大丈夫？|あと何回答えてくれる？
    予算の残りはどう？|How many calls can I still make today?|how many tokens are left|Do we have any budget left?|あと何回呼んでいい？
    今日の残り回数を教えてください|トークンってあとどれくらい残ってるの|えっとあと何回使えるんですか|まだ使える？
    今日どれだけ使った？|あと何回まで聞ける|残りのトークン数は？|How many calls are remaining?|what's my remaining quota
    How many tokens did we spend today?
  "meeting": |
    会議始まって何分|会議始まってからどれくらい経った？|この会議もう何分やってる|ミーティング開始から何分経ちましたか
    今何分経過？|この打ち合わせ何時に始まったっけ|えー、もうどのくらい話してる？|会議の経過時間を教えて
    how long have we been going|how long has this meeting been running?|when did this meeting start|会議開始からどのくらい？
    始めてから何分ぐらい経ってる|もう何分たった？|今日の会議、何時から始めたんだっけ|ミーティングどれくらいやってますか
    今会議何分目？|打ち合わせ始まってもう1時間たった？|会議が始まってどれぐらいになる？|How long have we been talking?
    How long has it been since we started?|what time did the meeting start|会議始めてどのくらい経ちました？|開始から何分？
    うちらもう何分しゃべってる？|このミーティングいつ始まった|今どれくらい経過してますか|会議は何時からやってる？
    How long has the meeting been going on?|how many minutes into the meeting are we|When did we begin?|会議始まってからもう何分？
    この会議どのくらい続いてる？|始まって何分たちましたか|今日のミーティング何時スタートだっけ|ここまでで何分経過した？
    打ち合わせの経過時間は？|もう何時間会議やってるの|How long have we been in this meeting?|how much time has passed|What time did we start?
    会議が始まって何分になりますか|始めてからどれくらいたったかな|もう何分話してるんだっけ|この会議って何時に始めた？
    今で何分経過？|ミーティング始まってどんくらい？|会議の開始時刻は？|How long has this call been going?|how far into the meeting are we
    When did the meeting begin?
look_alikes: |
  オフレコって英語で何て言うの|オフレコの取材のルールを教えて|今の話を要約して|Gitで直前のコミットを消す方法は？
  さっきの話、忘れてたんだけど何だっけ|今の案からコストの項目を消したらどうなる？|what does off the record mean
  how do I delete the last row in pandas|Pythonでタイマーを作るには|5分で説明して|10分でわかるように教えて
  3時の会議って誰が来るんだっけ|駅まで何分かかるか教えて|リマインダーアプリのおすすめは？|how long is the flight to Osaka
  広告の予算あとどれくらい残ってる？|ダークモードの実装方法は|次の会議は何時に始まる？|このAPIはあと何回呼べる？
  what mode should the camera be in|オフレコとオンレコの違いは？|今の話をメモして|さっきの案の欠点を消すにはどうする？
  この文から敬語を消して|個人情報をログから削除して大丈夫？|今の議事録から重複を消して|Is this contract confidential?
  Cut that paragraph down to fifty words.|30分の会議が終わったら何をすべきか教えて|2時間の映画でおすすめを教えて
  タイマーICの555について教えて|15分でできるアイスブレイクある？|3時からの会議の資料をまとめて|give us ten ideas
  tell me about the five minute rule|契約から何年たった？|リリースまであと何回会議ある？|開発予算の残りはいくら？
  省電力モードって何？|how long has the server been running?|それは忘れて、別の案を出して|forget that, give me three other names
  summarize what Tom said about pricing|この表の最後の行を消して|内緒話って英語で何？|最後の5分で何を話した？
  10分の動画を作るコツを教えて|1時間の会議が終わったら教えてもらう予定の内容は？|アラームが鳴らない原因は？
  試合は何時に始まった？|在庫はあといくつ？|how long has Tom been talking?|この資料の最後の部分を削除して
  今のはオフレコじゃないよね、要約して|オフレコってどういうこと|今のコードのコメントを消して
  オフレコの発言が問題になった例を教えて|さっきの回答の最後のところ消して|これはオフレコですか
  オフレコって守る義務あるの|内緒で誕生日会を開く案を出して|エアコンのモードは何がいい？
  オフレコの約束を破るとどうなる？|このメールの最後の一言を消して|さっきの話で忘れてることある？
  今の話から秘密保持契約の要点を出して|消しゴムの歴史を教えて|Is it legal to go off the record?|remove that word from the title
  工事は何時に始まった？|クーポンはあと何回使える？|what's the budget for Q3?
  今のはオフレコって言えば消してくれる仕組みを説明して
