// The page is drawn from three things: the address, the room as the daemon's events tell it, and what the views have read.

import { address, setUpAddress } from "./address.js";
import { signIn } from "./api.js";
import { setUpChrome } from "./chrome.js";
import { drawDay, setUpDay, transcript as dayTranscript } from "./day.js";
import { redraw, setUpDrawing } from "./drawing.js";
import { setUpImports } from "./imports.js";
import { drawLearning, setUpLearning } from "./learning.js";
import { drawMachines, setUpMachines } from "./machines.js";
import { drawMeeting, setUpMeeting, transcript as meetingTranscript } from "./meeting.js";
import { drawMeetings } from "./meetings.js";
import { changed } from "./remote.js";
import { room } from "./room.js";
import { drawStatus, showLevel } from "./status.js";
import { subscribe } from "./stream.js";
import { drawNewCardSign, drawTabs, noteNewCard } from "./tabs.js";
import { drawTasks, setUpTasks } from "./tasks.js";

const COUNTDOWN_MILLISECONDS = 1000;
const VIEWS = {
  live: drawDay,
  talk: drawDay,
  meetings: drawMeetings,
  meeting: drawMeeting,
  tasks: drawTasks,
  learning: drawLearning,
  machines: drawMachines,
};
// Every view that has been opened is drawn, where it was left. So each keeps its place, and none keeps erased talk.
const opened = new Map();

function draw() {
  drawTabs();
  drawStatus();
  if (!room.status) return;
  opened.set(VIEWS[address.view], address);
  for (const [drawView, place] of opened) drawView(place);
  drawNewCardSign();
}

const isCard = (fire) => fire && fire.state !== "ignored";

function takeIn(fire) {
  const before = room.fires.get(fire.id);
  room.fires.set(fire.id, fire);
  if (isCard(fire) && !isCard(before) && fire.ts.startsWith(room.status.day)) noteNewCard(fire.id);
  if (fire.state !== before?.state) changed("fires");
  redraw();
}

signIn();
setUpDrawing(draw);
for (const setUp of [setUpChrome, setUpAddress, setUpDay, setUpImports, setUpMeeting, setUpTasks, setUpLearning, setUpMachines]) setUp();
addEventListener("hashchange", () => address.view === "learning" && changed("visit"));
setInterval(() => (room.status?.mode.expires_at || room.status?.timers.length) && redraw(), COUNTDOWN_MILLISECONDS);

subscribe(
  {
    state(state) {
      if (room.status) state.fires.forEach(takeIn); // any that came while there was no connection
      room.reset(state);
      changed("everything");
    },
    status(status) {
      if (status.day !== room.status.day) changed("day");
      room.status = status;
      redraw();
    },
    fire: takeIn,
    line(line) {
      for (const transcript of [dayTranscript, meetingTranscript]) transcript.add(line, room.status.meeting?.id);
      redraw();
    },
    level: showLevel,
    facts: () => changed("facts"),
    rules: () => changed("rules"),
    meetings: () => changed("meetings"),
  },
  (why) => {
    room.lost = why;
    redraw();
  },
);
