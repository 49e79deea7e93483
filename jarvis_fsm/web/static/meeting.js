// One meeting's page: its minutes, tasks, speakers and cards, beside its transcript.

import { go } from "./address.js";
import { act, get } from "./api.js";
import { cards } from "./cards.js";
import { button, byId, element, fill, fillList } from "./dom.js";
import { inquire, onRequest } from "./forms.js";
import { meetingFacts, upToDate } from "./meetings.js";
import { Remote } from "./remote.js";
import { isWorking, outcomes, room } from "./room.js";
import { taskRow } from "./tasks.js";
import { toast } from "./toast.js";
import { Transcript } from "./transcript.js";
import { length, pick, say } from "./words.js";

const FORMATS = ["md", "txt", "srt", "vtt", "jsonl"];
const PREFIX = "meeting-";
const details = new Remote("meeting", { topics: ["meetings", "fires"] });
const itsFires = new Remote("meeting/fires", { topics: ["fires"] });
const itsTasks = new Remote("tasks", { topics: ["meetings"] });
let shown = {}; // the meeting's `id`, the `lastFire` that there was when it was opened, and the reader's place

export const transcript = new Transcript(PREFIX);

export function setUpMeeting() {
  onRequest(byId("ask-meeting"), (text) => act("ask", { text, meeting: shown.id }));
  addEventListener("click", ({ target }) => target.matches(".menu summary") || closeMenu());
  addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu());
}

function closeMenu() {
  const menu = document.querySelector(".menu[open]");
  if (!menu) return;
  if (menu.contains(document.activeElement)) menu.firstChild.focus();
  menu.open = false;
}

/** Another meeting starts at its top, with an empty box. */
function begin({ id }) {
  shown = { id, lastFire: Math.max(0, ...room.fires.keys()) };
  byId("ask-meeting").reset();
  byId("meeting-view").scrollTop = byId("meeting-pane").scrollTop = 0;
}

/** In a narrow window the transcript is below the rest, so Back from a line has to return to where the link was. */
function rememberScroll(line) {
  const view = byId("meeting-view");
  if (line && !shown.line) shown.scrollTop = view.scrollTop;
  if (!line && shown.line) view.scrollTop = shown.scrollTop;
  shown.line = line;
}

export function drawMeeting({ id = "last", line, jump }) {
  const stored = details.read({ meeting: id });
  const fires = room.latest(itsFires.read({ meeting: id })?.fires ?? []);
  const tasks = itsTasks.read({ meeting: id, all: true })?.tasks;
  const became = outcomes(fires);
  const meeting = stored && upToDate(stored);
  if (meeting && meeting.id !== shown.id) begin(meeting);
  rememberScroll(line);
  // What is asked while the page is open stands under the box, where it is seen. Earlier cards are at the foot.
  const isNew = (fire) => fire.id > shown.lastFire && room.fires.has(fire.id);
  const placeOf = (fire) => (fire.id === meeting?.minutes_id ? "minutes" : isNew(fire) ? "questions" : "cards");
  const cardsIn = (place) => cards(fires.filter((fire) => placeOf(fire) === place), became, PREFIX);
  const isWritingMinutes = fires.some((fire) => fire.task === "minutes" && isWorking(fire));
  byId("meeting-body").hidden = !meeting;
  fill(byId("meeting-head"), meeting ? head(meeting, isWritingMinutes) : details.error && element("p.note", {}, pick(details.error)));
  fill(byId("meeting-questions"), cardsIn("questions"));
  fillList(byId("meeting-minutes"), cardsIn("minutes"), say("noMinutes"));
  fillList(byId("meeting-cards"), cardsIn("cards"), say("noEarlierCards"));
  fillList(byId("meeting-tasks"), tasks?.map((task) => taskRow(task)), say("noTasks"));
  fill(byId("talk-time"), meeting?.talk_time.map((share) => speakerRow(meeting, share)));
  transcript.draw({ meeting: String(stored?.id ?? id), line, jump: line && jump }, became);
}

function head(meeting, isWritingMinutes) {
  const formats = FORMATS.map((format) => button(`${say("transcript")} .${format}`, () => downloadTranscript(meeting, format)));
  const minutes = meeting.minutes && button(`${say("minutes")} .md`, () => save(`${meeting.title} ${say("minutes")}.md`, meeting.minutes));
  return [
    element("h2.title", {}, meeting.title),
    meetingFacts(meeting),
    element(
      "div.toolbar",
      {},
      button(say("writeMinutes"), () => act("minutes", { meeting: meeting.id }), { disabled: isWritingMinutes }),
      button(say("rename"), () => rename(meeting)),
      element("details.menu", {}, element("summary", {}, say("download")), element("div", {}, minutes, formats)),
      button(say("forget"), () => forget(meeting)),
    ),
  ];
}

function speakerRow(meeting, { speaker, seconds, lines }) {
  const total = meeting.talk_time.reduce((sum, share) => sum + share.seconds, 0);
  const name = speaker ?? say("unknownSpeaker");
  const renaming = { look: "plain", "aria-label": say("renameSpeaker", name) };
  return element(
    "li.row",
    { key: name },
    element("span", {}, name),
    total > 0 && element("progress", { max: total, value: seconds, "aria-label": name }),
    element("small", {}, total > 0 && `${length(seconds)} · `, say("lines", lines)),
    speaker && button("✎", () => renameSpeaker(meeting, speaker), renaming),
  );
}

const rename = ({ id, title }) => edit(say("newTitle"), title, (title) => act("meeting/rename", { meeting: id, title }));

const renameSpeaker = ({ id }, old) => edit(say("renameSpeaker", old), old, (name) => act("meeting/speaker", { meeting: id, old, new: name }));

/** Asks for a new name, and asks again with what was typed for as long as `submit` refuses it. */
async function edit(question, old, submit) {
  let name = old;
  do name = await inquire(question, say("save"), name);
  while (name !== null && name !== old && !(await submit(name)));
}

async function forget({ id, title }) {
  if ((await inquire(say("reallyForget", title), say("forgetForGood"))) === null) return;
  const reply = await act("meeting/forget", { meeting: id });
  if (!reply) return;
  toast([say("forgotten"), ...reply.notes_left.map((note) => pick(note.text))].join(" "));
  go("meetings");
}

async function downloadTranscript({ id, title }, format) {
  const reply = await get("meeting/transcript", { meeting: id, format });
  if (reply) save(`${title}.${format}`, reply.text);
}

/** The browser makes the name safe for a file. */
function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // Safari reads it after the click has returned
}
