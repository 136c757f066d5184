import { loadWasm } from "../../runtime/wasm.ts";
import { notice } from "../../share/restore.ts";
import { messagesOf } from "../../shared/widget/problems.ts";
import { Workbench } from "../../workbench/workbench.ts";

const host = document.getElementById("workbench") as HTMLElement;
host.replaceChildren("Loading…");

Promise.all([loadWasm("full"), customElements.whenDefined("framestep-routine")])
  .then(([wasm]) => new Workbench(host, wasm))
  .catch((error) => host.replaceWith(...messagesOf(error).map(notice)));
