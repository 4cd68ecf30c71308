// The fields of an event's settings, for making one and for changing it.

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { dateAndTime } from "../../../text/index.ts";
import { type Choices, choiceTexts, form } from "../../../text/modes/event-organiser.ts";
import { useClock } from "../../../ui/index.ts";
import {
  type Draft,
  type Faults,
  FURTHEST_START_MS,
  faultsOf,
  localTime,
  startOf,
} from "./draft.ts";
import "../../plain/lobby.css";
import "./form.css";

const ROUNDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const CLOCKS = [1, 2, 3, 4, 5, 10, 15, 20, 30, 60].map((minutes) => minutes * 60);
const BREAKS = [10, 20, 30, 60, 120, 300, 600];
const QUARTER_HOUR_MS = 15 * 60_000;

export interface FieldsProps {
  draft: Draft;
  faults: Faults;
  onChange: (draft: Draft) => void;
}

/** A form that shows its faults once it has been submitted, and goes to the first of them. */
export function useCheckedForm(draft: Draft, send: () => void, saved?: Draft) {
  const clock = useClock();
  const ref = useRef<HTMLFormElement>(null);
  const [failures, setFailures] = useState(0);
  useLayoutEffect(() => {
    const field = ref.current?.querySelector<HTMLElement>("[aria-invalid=true]");
    field?.closest("details")?.setAttribute("open", "");
    field?.focus({ preventScroll: true });
    field?.scrollIntoView({ block: "center" });
  }, [failures]);
  const check = () => faultsOf(draft, clock.now(), saved);
  const onSubmit = (event: Event) => {
    event.preventDefault();
    if (Object.keys(check()).length > 0) setFailures(failures + 1);
    else send();
  };
  return { faults: failures ? check() : {}, props: { ref, onSubmit, noValidate: true } };
}

interface FieldProps {
  label: string;
  about?: string;
  fault: string | undefined;
  /** The control goes beside its label, not under it. */
  beside?: boolean;
  children: (control: object) => ComponentChildren;
}

function Field({ label, about, fault, beside, children }: FieldProps) {
  const id = useId();
  const control = { id, "aria-describedby": `${id}-about`, "aria-invalid": Boolean(fault) };
  return (
    <div class={beside ? "setting" : "setting typed"}>
      <label for={id}>{label}</label>
      {children({ class: "field", ...control })}
      <p id={`${id}-about`} class={fault ? "fault" : "aside"}>
        {fault ?? about}
      </p>
    </div>
  );
}

export function NameField({ draft, faults, onChange }: FieldsProps) {
  return (
    <Field label={form.name} fault={faults.name}>
      {(control) => (
        <input
          {...control}
          dir="auto"
          autocomplete="off"
          placeholder={form.nameExample}
          value={draft.name}
          onInput={(event) => onChange({ ...draft, name: event.currentTarget.value })}
        />
      )}
    </Field>
  );
}

/** An event made by a program may have a value that the menu lacks. */
const including = (values: number[], value: number | null) =>
  [...new Set([...values, value ?? values[0] ?? 0])].sort((a, b) => a - b);

/** Every setting but the name. `hasSeeds` says that the event has seeds already. */
export function MoreFields(props: FieldsProps & { hasSeeds?: boolean }) {
  const { draft, faults, onChange } = props;
  const now = useClock().now();
  const soon = localTime((Math.floor(now / QUARTER_HOUR_MS) + 2) * QUARTER_HOUR_MS);
  const choice = <Name extends keyof Choices>(name: Name, options: Choices[Name][]) => {
    const words = choiceTexts()[name];
    const value: Choices[Name] = draft[name];
    const pick = (index: number) => {
      const start = name === "scheduled" ? draft.start || soon : draft.start;
      onChange({ ...draft, start, [name]: options[index] });
    };
    const fault = name === "rounds" ? faults.rounds : undefined;
    return (
      <Field label={words.label} about={words.option(value).about} fault={fault} beside>
        {(control) => (
          <span class="picker">
            <select
              {...control}
              value={String(value)}
              onChange={(event) => pick(event.currentTarget.selectedIndex)}
            >
              {options.map((option) => (
                <option key={String(option)} value={String(option)}>
                  {words.option(option).name}
                </option>
              ))}
            </select>
          </span>
        )}
      </Field>
    );
  };
  const start = startOf(draft);
  return (
    <>
      {choice("format", ["league", "knockout"])}
      {choice("rounds", ROUNDS)}
      {choice("seconds", including(CLOCKS, draft.seconds))}
      {choice("break_seconds", [null, ...including(BREAKS, draft.break_seconds)])}
      {choice("scheduled", [false, true])}
      {draft.scheduled && (
        <Field
          label={form.startTime}
          about={
            Number.isNaN(start) ? form.aboutStart : form.startsAt({ when: dateAndTime(start) })
          }
          fault={faults.start}
        >
          {(control) => (
            <input
              {...control}
              type="datetime-local"
              min={localTime(now)}
              max={localTime(now + FURTHEST_START_MS)}
              value={draft.start}
              onInput={(event) => onChange({ ...draft, start: event.currentTarget.value })}
            />
          )}
        </Field>
      )}
      {choice("variant", ["rainbow", "rainbow-fan", "canfield"])}
      {choice("deal", ["easy", "medium", "tricky", "hard", "random", "custom"])}
      {draft.deal === "custom" && (
        <Field
          label={form.seeds}
          about={props.hasSeeds ? form.seedsKept : form.aboutSeeds}
          fault={faults.seeds}
        >
          {(control) => (
            <textarea
              {...control}
              rows={Math.max(3, draft.rounds)}
              autocomplete="off"
              autocapitalize="off"
              autocorrect="off"
              spellcheck={false}
              translate={false}
              value={draft.seeds}
              onInput={(event) => onChange({ ...draft, seeds: event.currentTarget.value })}
            />
          )}
        </Field>
      )}
      {choice("undo", [true, false])}
      {choice("boards", ["hidden", "delayed", "live"])}
      {choice("made_up_names", [false, true])}
      {choice("public", [false, true])}
    </>
  );
}
