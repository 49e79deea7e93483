// The list of meetings, newest first.

import { link } from "./address.js";
import { byId, element, fill, fillList } from "./dom.js";
import { drawImports } from "./imports.js";
import { Remote } from "./remote.js";
import { room } from "./room.js";
import { clock, length, say } from "./words.js";

const meetings = new Remote("meetings", { topics: ["meetings"], pageSize: 50 });

export function drawMeetings() {
  drawImports();
  fillList(byId("meeting-list"), meetings.read()?.meetings.map(upToDate).map(meetingRow).reverse(), say("noMeetings"));
  fill(byId("more-meetings"), meetings.moreButton());
}

/** The meeting that is going on grows with each line, as the status tells. */
export const upToDate = (meeting) => (meeting.id === room.status.meeting?.id ? { ...meeting, ...room.status.meeting } : meeting);

const meetingRow = (meeting) =>
  element(
    "li",
    { key: meeting.id, "data-meeting": meeting.id },
    element("a", { href: link("meeting", { id: meeting.id }) }, element("h3", {}, meeting.title), meetingFacts(meeting)),
  );

export const meetingFacts = ({ id, start, end, speakers, lines, minutes_id, imported_at }) =>
  element(
    "p.facts",
    {},
    element("time", { datetime: start }, `${start.slice(0, 10)} ${clock(start)}`),
    element("span", {}, length((Date.parse(end) - Date.parse(start)) / 1000)),
    element("span", {}, say("lines", lines)),
    speakers.length > 0 && element("span", {}, speakers.join(", ")),
    id === room.status.meeting?.id && element("span.tag.now", {}, say("goingOn")),
    imported_at && element("span.tag", {}, say("imported")),
    minutes_id && element("span.tag", {}, say("minutes")),
  );
