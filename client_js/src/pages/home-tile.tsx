import { useId } from "preact/hooks";
import { Icon, type IconName, Link } from "../ui/index.ts";

type Way = { to: string } | { onClick(): void; "aria-busy": boolean };
type Props = Way & { icon: IconName; label: string; detail: string };

/** A link or a button on the home page, with a line of news under its name. */
export function HomeTile({ icon, label, detail, ...way }: Props) {
  const id = useId();
  const content = (
    <>
      <span>
        <Icon name={icon} /> {label}
      </span>
      <span id={id} class="aside" aria-hidden="true">
        {detail}
      </span>
    </>
  );
  return "to" in way ? (
    <Link look="button option" aria-describedby={id} {...way}>
      {content}
    </Link>
  ) : (
    <button type="button" class="button option" aria-describedby={id} {...way}>
      {content}
    </button>
  );
}
