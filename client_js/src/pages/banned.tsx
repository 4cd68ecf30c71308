import type { Connection } from "../net/connection.ts";
import { dateAndTime, t } from "../text/index.ts";
import { Logo } from "../ui/index.ts";

const MINUTE = 60_000;

/** It takes the place of every screen, so it has no link to another, and no name to change. */
export function Banned({ reason, until }: NonNullable<Connection["ban"]>) {
  const { title, text } = t.report[reason];
  return (
    <div class="page">
      <main class="door" tabIndex={-1}>
        <Logo />
        <h1>{title}</h1>
        <p>{text}</p>
        <p>{t.report.banEnds({ when: dateAndTime(Math.ceil(until / MINUTE) * MINUTE) })}</p>
      </main>
    </div>
  );
}
