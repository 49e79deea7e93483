// What is going on now, as the daemon's events tell it.

const WORKING = ["awaiting", "filtered", "running"];
const KEPT_PAST_MIDNIGHT_MILLISECONDS = 10 * 60_000;

export const isWorking = (fire) => WORKING.includes(fire.state);

/** When it was answered, failed or was blocked. A retraction or an undo since then does not count. */
const endOfWork = ({ trace }) => trace[trace.findLastIndex(isWorking) + 1]?.ts;

export const room = {
  status: null,
  lost: null, // why there is no connection: "offline" or "signedOut"
  fires: new Map(), // by id: today's, and any other that has changed while the page was open

  reset({ fires, ...status }) {
    Object.assign(this, { status, lost: null, fires: new Map(fires.map((fire) => [fire.id, fire])) });
  },

  /** Today's fires, with those that were being answered or read at midnight. */
  present() {
    const { day, now } = this.status;
    const isRecent = (fire) => Date.parse(now) - Date.parse(endOfWork(fire)) < KEPT_PAST_MIDNIGHT_MILLISECONDS;
    const isPresent = (fire) => fire.ts.startsWith(day) || isWorking(fire) || isRecent(fire);
    return [...this.fires.values()].filter(isPresent).sort((a, b) => a.id - b.id);
  },

  /** These fires, as they now are. */
  latest(fires) {
    return fires.map((fire) => this.fires.get(fire.id) ?? fire);
  },
};

/** Looks up what became of a call, among `fires` and the room's. */
export function outcomes(fires) {
  const all = [...fires, ...room.fires.values()];
  const byId = new Map(all.map((fire) => [fire.id, fire]));
  const retries = new Map(all.map((fire) => [fire.retry_of, fire.id]));
  const answeredLines = new Set(all.filter((fire) => fire.by_request && !fire.follow_up).map((fire) => fire.line_id));
  return {
    retryOf: (fire) => retries.get(fire.id),
    fireOf: (line) => byId.get(line.fire_id),
    wasAskedFor: (line) => answeredLines.has(line.id) || Boolean(line.fire_id && retries.has(line.fire_id)),
  };
}
