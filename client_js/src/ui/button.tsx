import type { ComponentChildren, ComponentProps } from "preact";
import { Icon, type IconName } from "./icon.tsx";

type Props = Omit<ComponentProps<"button">, "label"> & {
  label?: ComponentChildren;
  icon?: IconName | undefined;
};

/** A button that takes its look from what it stands in. */
export function BareButton({ label, icon, ...rest }: Props) {
  return (
    <button type="button" {...rest}>
      {icon && <Icon name={icon} />}
      {icon && label && " "}
      {label}
    </button>
  );
}

/** `look` is any of the classes that go with `.button`, such as `primary large`. */
export function Button({ look, ...rest }: Props & { look?: string }) {
  return <BareButton class={look ? `button ${look}` : "button"} {...rest} />;
}
