import { Icon } from "./icon.tsx";

/** The device's own share sheet, where it has one. */
export function ShareButton({ link }: { link: string }) {
  if (!("share" in navigator)) return null;
  // Closing the share sheet without choosing rejects the promise, and is no fault.
  const share = () => navigator.share({ title: "Rainbow Race", url: link }).catch(() => {});
  return (
    <button type="button" class="button wide" onClick={share}>
      <Icon name="share" />
      Share
    </button>
  );
}
