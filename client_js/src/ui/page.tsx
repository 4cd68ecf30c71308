import type { ComponentChildren } from "preact";
import type { Visit } from "../session/session.ts";
import { Logo } from "./icon.tsx";
import { Link } from "./link.tsx";
import { OwnName } from "./own-name.tsx";

interface Props {
  visit: Visit;
  name: string;
  children: ComponentChildren;
}

/** The frame of every screen away from the card table. */
export function Page({ visit, name, children }: Props) {
  const { status, incognito } = visit.connection;
  return (
    <div class="page">
      <header class="masthead">
        <Link to="" look="brand" onFollow={() => visit.leave()}>
          <Logo />
          Rainbow Race
        </Link>
        {status !== "replaced" && !incognito && <OwnName visit={visit} />}
      </header>
      <main class={name} tabIndex={-1}>
        {children}
      </main>
    </div>
  );
}
