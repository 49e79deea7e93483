// The view of what is outstanding: timers, open tasks, and the facts that Jarvis was told to remember.

import { link } from "./address.js";
import { act } from "./api.js";
import { button, byId, element, fill, fillList } from "./dom.js";
import { onRequest } from "./forms.js";
import { Remote } from "./remote.js";
import { room } from "./room.js";
import { timerRows } from "./timers.js";
import { toast } from "./toast.js";
import { say } from "./words.js";

const openTasks = new Remote("tasks", { topics: ["meetings"], pageSize: 50 });
const facts = new Remote("facts", { topics: ["facts"] });

export function setUpTasks() {
  onRequest(byId("remember"), (text) => act("facts/add", { text }));
}

export function drawTasks() {
  const inMeeting = ({ meeting, meeting_title }) => element("a", { href: link("meeting", { id: meeting }) }, meeting_title);
  fillList(byId("timers"), timerRows(room.status.timers), say("noTimers"));
  fillList(byId("open-tasks"), openTasks.read()?.tasks.map((task) => taskRow(task, inMeeting(task))), say("noTasks"));
  fill(byId("more-tasks"), openTasks.moreButton());
  fillList(byId("facts"), facts.read()?.facts.map(factRow), say("noFacts"));
}

export function taskRow({ id, text, owner, due, done }, source) {
  const tick = (done) => act("tasks/tick", { ids: [id], done });
  async function onchange({ target }) {
    const { checked } = target;
    if (!(await tick(checked))) target.checked = !checked;
    else if (checked) toast(say("ticked"), () => tick(false));
  }
  const details = [owner, due].filter(Boolean).join(" · ");
  return element(
    "li.task",
    { key: id, "data-task": id },
    element("label", {}, element("input", { type: "checkbox", checked: done, onchange }), element("span", {}, text)),
    element("small", {}, details, details && source && " · ", source),
  );
}

function factRow({ id, text, ts }) {
  const remove = async () => (await act("facts/forget", { id })) && toast(say("factRemoved"), () => act("facts/add", { text }));
  return element(
    "li.row",
    { key: id, "data-fact": id },
    element("span", {}, text),
    element("small", {}, `${ts.slice(0, 10)} #${id}`),
    button(say("remove"), remove),
  );
}
