import { useState } from "preact/hooks";
import { t } from "../text/index.ts";
import { useSession } from "../ui/index.ts";

/** Offers the server's build of the page, but not during a race, and not on a stream's overlay. */
export function UpdateBanner() {
  const { connection, races, environment } = useSession();
  const [declined, setDeclined] = useState("");
  const { release } = connection;
  if (!release || release === environment.release || release === declined) return null;
  if (environment.addressBar.overlay || (races.current && !races.current.over)) return null;
  return (
    <p class="banner update">
      <span>{t.session.updated}</span>
      <button type="button" onClick={() => location.reload()}>
        {t.session.reload}
      </button>
      <button type="button" onClick={() => setDeclined(release)}>
        {t.session.notNow}
      </button>
    </p>
  );
}
