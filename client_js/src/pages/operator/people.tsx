// Reports, rooms and bans.
import type { ComponentChildren } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Person, ReportRow, RoomRow, Search } from "../../protocol/index.ts";
import { dateAndTime, termsLine, timeAgo } from "../../text/index.ts";
import { Button, withNames } from "../../ui/index.ts";
import { ActionButton, Name, nameOf, Operator, say, type ViewProps } from "./acting.tsx";
import { BanButton, CloseButton, RenameButton } from "./sheets.tsx";

type RowProps = {
  title: ComponentChildren;
  notes?: (string | false)[];
  children: ComponentChildren;
};

function Row({ title, notes = [], children }: RowProps) {
  return (
    <li class="operator-row">
      <div>
        <b>{title}</b>
        {notes.map((note) => note && <p class="aside">{withNames(note)}</p>)}
      </div>
      <div class="operator-actions">{children}</div>
    </li>
  );
}

export function Reports({ view: { reports, now } }: ViewProps) {
  if (reports.length === 0) return <p class="panel">{say.reports.none}</p>;
  return (
    <ul class="panel">
      {reports.map((report) => (
        <Report key={report.id} report={report} now={now} />
      ))}
    </ul>
  );
}

function Report({ report, now }: { report: ReportRow; now: number }) {
  const { id, name, player, event, author, reporters: count, at } = report;
  const whose = player ? say.reports.entrantName : say.reports.eventName;
  const notes = [
    say.reports.about({ count, ago: timeAgo(now - at) }),
    event
      ? whose({ name: nameOf(author) })
      : author.name !== name && say.reports.nowCalled({ name: nameOf(author) }),
  ];
  return (
    <Row title={<Name name={name} />} notes={notes}>
      <RenameButton {...{ name, player, event }} />
      <BanButton who={author} offends={!event} />
      {event && <CloseButton code={event} kind="event" />}
      <ActionButton
        label={say.reports.dismiss}
        request={{ type: "operator_dismiss", report: id }}
      />
    </Row>
  );
}

export function Rooms({ view: { rooms, found } }: ViewProps) {
  const operator = useContext(Operator);
  const [typed, setTyped] = useState(found.text);
  const submit = (event: Event) => {
    event.preventDefault();
    operator.search(typed.trim());
  };
  return (
    <>
      <form class="row" onSubmit={submit}>
        <input
          class="field wide"
          type="search"
          maxLength={500}
          aria-label={say.rooms.findLabel}
          placeholder={say.rooms.findLabel}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <Button type="submit" label={say.rooms.find} />
      </form>
      {found.text && <Found {...found} />}
      <h2>{say.rooms.live}</h2>
      {rooms.length === 0 && <p class="panel">{say.rooms.none}</p>}
      {rooms.map((room) => (
        <Room key={room.code} room={room} />
      ))}
    </>
  );
}

function Found({ player, room, event }: Search) {
  if (room) return <Room room={room} />;
  if (!player && !event) return <p role="status">{say.rooms.notFound}</p>;
  return (
    <ul class="panel">
      {event && (
        <Row title={<Name name={event.name} />} notes={[say.rooms.event({ code: event.code })]}>
          <RenameButton name={event.name} event={event.code} />
          <CloseButton code={event.code} kind="event" />
        </Row>
      )}
      {event && <Player who={event.author} />}
      {player && <Player who={player} />}
    </ul>
  );
}

function Room({ room: { code, phase, part_of, people, public: listed } }: { room: RoomRow }) {
  const access = listed ? say.rooms.public : say.rooms.private;
  const kind = part_of ? say.rooms.heat({ code: part_of }) : access;
  return (
    <ul class="panel" aria-label={code}>
      <Row
        title={<span translate={false}>{code}</span>}
        notes={[termsLine([kind, say.rooms.phases[phase]])]}
      >
        <CloseButton code={part_of ?? code} kind={part_of ? "event" : "room"} />
      </Row>
      {people.map((who) => (
        <Player key={who.player} who={who} />
      ))}
    </ul>
  );
}

function Player({ who }: { who: Person }) {
  return (
    <Row title={<Name name={who.name} />}>
      {who.name && <RenameButton name={who.name} player={who.player} />}
      {who.name && <BanButton who={who} />}
    </Row>
  );
}

export function Bans({ view: { bans } }: ViewProps) {
  if (bans.length === 0) return <p class="panel">{say.ban.none}</p>;
  return (
    <ul class="panel">
      {bans.map((ban) => {
        const { who, until, newcomers } = ban;
        const notes = [
          say.ban.until({ when: dateAndTime(until) }),
          say.ban.effect({ effect: say.ban.choices[newcomers] }),
        ];
        const lift = { type: "operator_lift_ban", player: who.player } as const;
        return (
          <Row key={who.player} title={<Name name={who.name} />} notes={notes}>
            <BanButton who={who} earlier={ban} />
            <ActionButton label={say.ban.lift} request={lift} />
          </Row>
        );
      })}
    </ul>
  );
}
