// A bar chart by week, with real answers, look-ups and dry runs side by side.

import { element, shape } from "./dom.js";
import { say } from "./words.js";

const ACCOUNTS = { live: "live", look_up: "lookUps", dry_run: "dryRun" };
const [STEP, HEIGHT, TOP] = [48, 70, 16];

export function weeklyChart(title, weeks, figure, format) {
  const accounts = Object.keys(ACCOUNTS).filter(
    (account) => account === "live" || weeks.some((week) => figure(week.accounts[account])),
  );
  const most = Math.max(1, ...weeks.flatMap((week) => accounts.map((account) => figure(week.accounts[account]))));
  const width = (STEP - 8) / accounts.length;

  function bar(week, column, account, slot) {
    const value = figure(week.accounts[account]);
    const [x, height] = [column * STEP + 4 + slot * width, (value / most) * HEIGHT];
    return shape(
      `g.${account}`,
      {},
      shape("rect", { x: x + 1, y: TOP + HEIGHT - height, width: width - 2, height, rx: 2 }),
      (value > 0 || week.accounts[account].calls > 0) && shape("text", { x: x + width / 2, y: TOP + HEIGHT - height - 3 }, format(value)),
    );
  }

  const legend = accounts.length > 1 && accounts.map((account) => element(`span.key.${account}`, {}, say(ACCOUNTS[account])));
  return element(
    "figure.chart",
    {},
    element("figcaption", {}, title, legend),
    shape(
      "svg",
      { viewBox: `0 0 ${weeks.length * STEP} ${TOP + HEIGHT + 16}`, role: "img", "aria-label": title },
      shape("line", { x1: 0, x2: weeks.length * STEP, y1: TOP + HEIGHT, y2: TOP + HEIGHT }),
      weeks.map((week, column) => [
        ...accounts.map((account, slot) => bar(week, column, account, slot)),
        shape("text", { x: (column + 0.5) * STEP, y: TOP + HEIGHT + 13 }, week.week.slice(5)),
      ]),
    ),
  );
}
