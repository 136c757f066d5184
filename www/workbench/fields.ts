// The form's plain fields, each of which is one attribute.

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import { ANY_GAME, pickedRom } from "../rom/store.ts";
import { select, toggle } from "../shared/controls/controls.ts";
import { alertBox, type Content } from "../shared/widget/chrome.ts";
import { type Findings, isBlank, SECOND, secondListing } from "./check.ts";
import type { Work } from "./storage.ts";

export interface Form {
  readonly work: Work;
  readonly findings: Findings;
  /** An attribute that is given `undefined` is removed. */
  change(attributes: Readonly<Record<string, string | undefined>>): void;
}

const SYSTEMS = {
  snes: "SNES",
  nes: "NES",
  "65816": "65816, flat RAM",
  "6502": "6502, flat RAM",
  "2a03": "2A03, flat RAM",
};

export function textOf(event: Event): string {
  return (event.currentTarget as HTMLInputElement).value;
}

export function problemsWith({ findings }: Form, ...attributes: string[]): Content {
  const own = findings.problems.filter(({ attribute }) => attributes.includes(attribute ?? ""));
  return alertBox(own.map(({ message }) => message));
}

export function textInput(
  label: string,
  value: string,
  example: string,
  onInput: (text: string) => void,
  list?: string,
): TemplateResult {
  return html`<input type="text" aria-label=${label} placeholder=${example} list=${list ?? nothing} spellcheck="false"
    autocomplete="off" autocapitalize="off" .value=${live(value)} @input=${(event: Event) => onInput(textOf(event))}>`;
}

export function field(
  form: Form,
  attribute: string,
  label: string,
  example: string,
): TemplateResult {
  const set = (text: string): void => form.change({ [attribute]: text || undefined });
  return html`<label class="setting" data-attribute=${attribute}><span>${label}</span>
    ${textInput(label, form.work[attribute] ?? "", example, set)}</label>`;
}

function area(
  attribute: string,
  label: string,
  value: string,
  example: string,
  onInput: (text: string) => void,
): TemplateResult {
  return html`<label class="setting whole" data-attribute=${attribute}><span>${label}</span>
    <textarea rows="2" placeholder=${example} spellcheck="false" autocapitalize="off" .value=${live(value)}
      @input=${(event: Event) => onInput(textOf(event))}></textarea></label>`;
}

/** It opens by itself when one of its `attributes` is in use, and only the author closes it. */
function section(form: Form, title: string, attributes: string[], body: Content): TemplateResult {
  const needsStart = attributes.includes("start") && isBlank(form.work) && pickedRom(ANY_GAME);
  const inUse = needsStart || attributes.some((name) => name in form.work);
  const reveal = (element: Element | undefined): void => {
    if (inUse && element instanceof HTMLDetailsElement) element.open = true;
  };
  return html`<details ${guard([inUse], () => ref(reveal))}><summary>${title}</summary>
    <div class="settings">${body}</div></details>${problemsWith(form, ...attributes)}`;
}

export function systemField(form: Form): TemplateResult {
  const cpu = form.work.cpu ?? form.findings.info?.system ?? "snes";
  return select("Runs on", cpu, SYSTEMS as Record<string, string>, (chosen) =>
    form.change({ cpu: chosen }),
  );
}

export function entrySection(form: Form): TemplateResult {
  const fields: [string, string, string][] = [
    ["start", "Start at", "first instruction"],
    ["stop", "Stop at", "its return"],
    ["widths", "Register widths", "a16 x8"],
    ["origin", "Load address", "$8000"],
    ["direct-page", "Direct page", "$0000"],
    ["data-bank", "Data bank", "$7E"],
    ["bank", "MMC1 bank", "0"],
    ["max-cycles", "Most cycles", "1000000"],
  ];
  const names = fields.map(([attribute]) => attribute);
  return section(
    form,
    "Where it starts and stops",
    names,
    fields.map((parts) => field(form, ...parts)),
  );
}

export function suppliesSection(form: Form): TemplateResult {
  const fields: [string, string, string][] = [
    ["names", "Names that it does not define", "speed = $10; Table = $9000"],
    ["memory", "Memory contents", "Table: 1 2 3; $10: dw $1234"],
    ["calls", "Calls to replace by their results", "Random: A = 4, carry = 1"],
  ];
  const areas = fields.map(([attribute, label, example]) =>
    area(attribute, label, form.work[attribute] ?? "", example, (text) =>
      form.change({ [attribute]: text || undefined }),
    ),
  );
  return section(
    form,
    "What the listing lacks",
    fields.map(([attribute]) => attribute),
    areas,
  );
}

export function timeSection(form: Form): TemplateResult {
  const entries = form.work["each-frame"];
  const turn = (on: boolean): void =>
    form.change(
      on ? { "each-frame": "" } : Object.fromEntries(OVER_TIME.map((name) => [name, undefined])),
    );
  const details = html`${field(form, "setup", "Set up once with", "Init")}
    <label class="setting"><span>Each frame, run</span>
      ${textInput("Each frame, run", entries ?? "", "the start", (text) => form.change({ "each-frame": text }))}</label>
    ${field(form, "buttons", "Buttons", "a: Jump, left, right")}
    ${field(form, "input", "Scripted input", "wait*10 a*20")}`;
  return section(
    form,
    "Frame after frame",
    ["each-frame", "setup"],
    [
      html`<div class="whole">${toggle("Keep its memory and run it every frame", entries !== undefined, turn)}</div>`,
      entries === undefined ? nothing : details,
    ],
  );
}

const OVER_TIME = [
  "each-frame",
  "setup",
  "buttons",
  "input",
  "plot",
  "path",
  "histogram",
  "frame",
  "to",
  "pace",
];

export function secondListingSection(form: Form): TemplateResult {
  const { work } = form;
  const text = secondListing(work);
  const use = work.compare === SECOND ? "compare" : "include";
  const set = (listing: string, chosen: string): void =>
    form.change({
      blocks: listing ? JSON.stringify({ [SECOND]: listing }) : undefined,
      include: listing && chosen === "include" ? SECOND : undefined,
      ...(work.compare === SECOND && { compare: undefined }),
      ...(listing && chosen === "compare" && { compare: SECOND }),
    });
  const uses = {
    include: "Assemble it with the first",
    compare: "Compare the two over all inputs",
  };
  return section(
    form,
    "A second listing",
    ["blocks"],
    [
      area("blocks", "Second listing", text, "Subroutines, tables, or another version", (typed) =>
        set(typed, use),
      ),
      text
        ? html`<div class="whole">${select("Use", use, uses, (chosen) => set(text, chosen))}</div>`
        : nothing,
    ],
  );
}
