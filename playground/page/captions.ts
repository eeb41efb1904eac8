// The live words and figures around the views.

import { find, milliseconds, setText } from "./dom";
import type { ClientReport, Report } from "./report";

/** A server with fewer ticks than this has only just started. */
const YOUNG_TICKS = 60;

function timing({ isPlaying, delay, lead }: ClientReport): string {
  const signed = (seconds: number) =>
    `${seconds < 0 ? "−" : "+"}${milliseconds(Math.abs(seconds))}`;
  return isPlaying ? `self ${signed(lead)} · others ${signed(-delay)}` : "";
}

function notify(view: string, text: string): void {
  const notice = find(`${view} .notice`);
  setText(notice, text);
  notice.hidden = !text;
}

export function writeCaptions({ server, clients: [you, other], traffic }: Report): void {
  setText(find("#you .facts"), timing(you));
  setText(find("#server .facts"), `the truth · tick ${server.tick}`);
  setText(find("#other .facts"), timing(other));
  notify("#you", traffic.isStalled ? "Link stalled" : you.isPlaying ? "" : "Joining…");
  notify("#server", server.tick < YOUNG_TICKS ? "Server started" : "");
  notify("#other", other.isPlaying ? "" : "Joining…");

  setText(find("#interpolation-fact"), `jitter buffer ${milliseconds(you.jitterBuffer)}`);
  const lead = `${milliseconds(Math.abs(you.lead))} ${you.lead < 0 ? "behind" : "ahead of"} the server`;
  setText(find("#prediction-fact"), you.isPlaying ? lead : "");

  const hits = find("#hits");
  const marks = server.hits.map((isHit) => {
    const mark = document.createElement("i");
    mark.className = isHit ? "hit" : "miss";
    return mark;
  });
  hits.title = `${server.hits.filter(Boolean).length} of your last ${server.hits.length} shots hit`;
  hits.replaceChildren("hits ", ...marks);
}
