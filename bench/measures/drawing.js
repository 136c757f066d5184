import { withPosts } from "../browser.js";
import { milliseconds } from "../timing.js";

export const title = "Main-thread time under Chromium's 4x CPU throttle (wall clock)";

const WIDGETS = ["trajectory", "duel", "chase", "battle", "walk", "sprite"];
/** What the browser and the machine cost with no widget at all. */
const BARE = "a bare canvas";
const REPEATS = 30;
const ROUNDS = 3;

export default function measure() {
  return withPosts(async (open) => {
    const rows = [];
    for (const name of [BARE, ...WIDGETS]) {
      const { page, widget, devtools, metric } = await (name === BARE ? bare(open) : open(name));
      await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
      const timed = async (action) => {
        let best = Number.POSITIVE_INFINITY;
        for (let round = 0; round < ROUNDS; round++) {
          const start = await metric("TaskDuration");
          await action();
          best = Math.min(best, (await metric("TaskDuration")) - start);
        }
        return milliseconds(best / REPEATS);
      };
      const hasFrames = await widget.evaluate(({ state }) => "frame" in state);
      const frame = hasFrames ? await timed(() => widget.evaluate(stepAndDraw, REPEATS)) : "-";
      const handle = widget.locator("[part~=handle]").first();
      const drag = (await handle.count()) > 0 ? await timed(await grab(page, handle)) : "-";
      rows.push({ Widget: name, "A frame": frame, "A drag": drag });
      await page.close();
    }
    return rows;
  });
}

/** Opens a post whose widget is a bare canvas. */
async function bare(open) {
  const post = await open("battle");
  await post.widget.evaluate(replaceWithBareCanvas);
  return { ...post, widget: post.page.locator("figure") };
}

/** Runs in the page. Leaves a stand-in that moves one square and changes one word. */
function replaceWithBareCanvas(widget) {
  const standIn = document.createElement("figure");
  standIn.innerHTML = '<canvas part="handle" width="656" height="434"></canvas><p></p>';
  const [canvas, words] = standIn.children;
  canvas.style.width = "328px";
  const context = canvas.getContext("2d");
  let moves = 0;
  standIn.step = () => {
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.fillRect(++moves % 400, 100, 9, 9);
    words.textContent = moves;
  };
  Object.assign(standIn, { state: { frame: 0 }, onpointermove: standIn.step });
  widget.replaceWith(standIn);
}

/** Runs in the page. */
async function stepAndDraw(widget, frames) {
  for (let frame = 0; frame < frames; frame++) {
    widget.step();
    await new Promise(requestAnimationFrame);
  }
}

/** Presses on `handle`, and gives a function that drags it once round a circle. */
async function grab({ mouse }, handle) {
  const { x, y, width, height } = await handle.boundingBox();
  const [centreX, centreY] = [x + width / 2, y + height / 2];
  await mouse.move(centreX, centreY);
  await mouse.down();
  return async () => {
    for (let move = 0; move < REPEATS; move++) {
      const angle = (2 * Math.PI * move) / REPEATS;
      // Chromium delivers one move a frame, so each is drawn before the next.
      await mouse.move(centreX + 25 * Math.cos(angle), centreY + 25 * Math.sin(angle));
    }
  };
}
