// The view of a day: its cards, beside its transcript.

import { address, go } from "./address.js";
import { act } from "./api.js";
import { cards } from "./cards.js";
import { button, byId, choices, element, fill, fillList, keepingPlace } from "./dom.js";
import { redraw } from "./drawing.js";
import { onRequest } from "./forms.js";
import { jobCards } from "./jobs.js";
import { Remote } from "./remote.js";
import { outcomes, room } from "./room.js";
import { drawSearch, setUpSearch } from "./search.js";
import { timerRows } from "./timers.js";
import { Transcript } from "./transcript.js";
import { say } from "./words.js";

const NEAR_TOP_PIXELS = 40;
const days = new Remote("days", { topics: ["day"] });
const pastFires = new Remote("fires");
let scrolledTo; // the card that the address named

export const transcript = new Transcript("");

export function setUpDay() {
  setUpSearch();
  onRequest(byId("ask"), async (text) => showing(await act("ask", { text })));
  byId("minutes").onclick = async () => showing(await act("minutes", pastDay(address) ? { day: address.day } : {}));
  byId("day").onchange = ({ target }) => go(address.view, { day: pastDay({ day: target.value }), q: address.q });
  byId("card-scroller").onscroll = redraw;
}

const pastDay = ({ day }) => (day === room.status.day ? undefined : day);

/** Whether a card that came now would be in sight. */
export const showsNewestCard = () =>
  byId("card-scroller").clientHeight > 0 && byId("card-scroller").scrollTop < NEAR_TOP_PIXELS && !pastDay(address);

export function showNewestCard() {
  if (!byId("card-scroller").clientHeight || pastDay(address)) go("live");
  scrolledTo = "top";
  redraw();
}

function showing(reply) {
  if (reply) showNewestCard();
  return reply;
}

export function drawDay(place) {
  const { day: today, name, job_cards, timers } = room.status;
  const past = pastDay(place);
  const stored = past && pastFires.read({ day: past })?.fires;
  const fires = past ? stored && room.latest(stored) : room.present();
  const became = outcomes(fires ?? []);
  const back = button(say("backToToday"), () => go(place.view));
  fill(byId("past"), past && element("div.banner.quiet", {}, element("p", {}, say("showingDay", past)), back));
  const change = () => {
    fill(byId("running-timers"), timerRows(timers));
    fill(byId("jobs"), jobCards(job_cards));
    fillList(byId("cards"), fires && cards(fires, became, ""), past ? say("noCardsThen") : say("noCards", name));
  };
  if (byId("card-scroller").scrollTop < NEAR_TOP_PIXELS) change();
  else keepingPlace(byId("card-scroller"), byId("cards"), change);
  scrollCards(place);

  drawSearch(place);
  const line = place.line ?? fires?.find((fire) => fire.id === Number(place.card))?.line_id;
  transcript.draw({ day: past ?? today, line, card: place.card, jump: line && place.jump }, became);
  const choice = [...new Set([today, past ?? today, ...(days.read({ imports: false })?.days ?? [])])].sort().reverse();
  choices(byId("day"), choice.map((day) => [day, day === today ? say("today") : day]), past ?? today);
}

function scrollCards({ card }) {
  const scroller = byId("card-scroller");
  if (!scroller.clientHeight || scrolledTo === card) return;
  if (scrolledTo === "top") {
    scroller.scrollTop = 0;
  } else if (card) {
    const named = byId(`fire-${card}`);
    if (!named) return;
    Object.assign(named, { tabIndex: -1 }).scrollIntoView({ block: "start" });
    named.focus({ preventScroll: true });
  }
  scrolledTo = card;
}
