import { html } from "lit";
import type { Panel, PanelHost } from "../shared/widget/panel.ts";

export function open(_host: PanelHost): Panel {
  return { render: () => html`<p>This is not available yet.</p>` };
}
