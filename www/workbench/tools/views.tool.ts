// Charts, questions about all inputs, views of memory, and the parts that readers see.

import { html, nothing, type TemplateResult } from "lit";
import { definition } from "../../routine/definition.ts";
import { isTimed } from "../../routine/views.ts";
import { button, toggle } from "../../shared/controls/controls.ts";
import { VIEW_TAGS } from "../../shared/element/child-tags.ts";
import type { Bench, Tool } from "../bench.ts";
import { describe, elementsOf, kindOf, withElement } from "../elements.ts";
import { attributeField } from "../fields.ts";
import { elementList } from "../inspector.ts";
import { isName } from "../values.ts";
import { pictureChoosers } from "./pictures.ts";

function questions(bench: Bench): TemplateResult {
  const { inputs = [], outputs = [] } = bench.findings.info ?? {};
  const [input = "x", output = "result"] = [inputs, outputs].map(
    (it) => it.find(({ name }) => isName(name))?.name,
  );
  return html`<h3>Every input at once</h3><div class="settings">
    ${attributeField(bench, "find", "Find the inputs for which", { example: `${output} > ${input}`, whole: true })}
    ${attributeField(bench, "distribution", "Count how often each value comes up", { example: output, whole: true })}
  </div>`;
}

/** Where a new view looks: at an array that the code uses, or else at its first byte. */
function firstPlace({ findings }: Bench): string {
  const places = findings.rows
    .map(({ place }) => place)
    .filter(({ place }) => place.startsWith("$"));
  return (places.find(({ traits }) => traits.startsWith("bytes")) ?? places[0])?.name ?? "$00";
}

function memoryViews(bench: Bench): TemplateResult {
  const views = elementsOf(bench.work).filter(({ element }) => VIEW_TAGS.includes(element.tag));
  const add = (tag: string): void => {
    const length = tag === "framestep-tiles" ? "256" : "32";
    const attributes: Record<string, string> = describe(tag)?.attributes.at
      ? { at: firstPlace(bench), length }
      : {};
    const [changes, index] = withElement(bench.work, { tag, attributes });
    bench.change(changes);
    bench.arranger.choose(index);
  };
  const steps = { example: "a label in its loop", whole: true };
  return html`<h3>Memory and time</h3>${elementList(bench, views)}
    <div class="settings">
      <div class="actions whole">${VIEW_TAGS.map((tag) => button(`Add ${kindOf(tag)}`, () => add(tag)))}</div>
      ${bench.findings.info?.overTime ? nothing : attributeField(bench, "step-at", "Step through one long call at", steps)}
    </div>`;
}

export default (bench: Bench): Tool => ({
  label: "Views",
  order: 30,
  render() {
    const { work, findings, preview } = bench;
    const { widget } = preview;
    const canRepeat = "period" in work || findings.info?.inputs.some(isTimed) === false;
    const findPeriod = (on: boolean): void => bench.change({ period: on ? "" : undefined });
    // The preview hands its new `show` to the work.
    const layers = Object.entries(definition.layers).map(([name, { label }]) =>
      toggle(label, widget?.shows(name) ?? true, (on) => widget?.setShown(name, on)),
    );
    return html`<div class="settings">
        ${pictureChoosers(bench)}
        ${canRepeat ? html`<div class="whole">${toggle("Find after how many calls it repeats", "period" in work, findPeriod)}</div>` : nothing}
      </div>
      ${findings.info?.overTime ? nothing : questions(bench)}
      ${memoryViews(bench)}
      <h3>What readers see</h3>
      <div class="settings">${layers}
        ${attributeField(bench, "sentence", "Your own sentence", { example: "It takes {cycles} cycles.", whole: true })}
        ${attributeField(bench, "excerpt", "Show only this part of the code", { example: "Label to Other", whole: true })}
      </div>`;
  },
});
