import { nothing } from "lit";
import type { Content } from "../../shared/widget/chrome.ts";
import { workingStyles } from "../working.ts";
import ownStyles from "./analysis.css?inline";
import type BattleWidget from "./battle.widget.ts";
import { unfold } from "./decision.ts";
import { strip } from "./strip.ts";

export const styles = workingStyles + ownStyles;

/** What stands under the controls. It is downloaded only when one of the two is shown. */
export function render(widget: BattleWidget): Content {
  return [
    widget.shows("strip") ? strip(widget) : nothing,
    widget.shows("decision") ? unfold(widget) : nothing,
  ];
}
