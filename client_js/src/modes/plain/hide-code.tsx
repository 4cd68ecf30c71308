import { say } from "../../text/modes/plain.ts";
import { Button, type RoomProps, useSession } from "../../ui/index.ts";

/** A room whose host has hidden the code hides it from everyone. Anyone may hide it for themself. */
export function HideCode({ room }: RoomProps) {
  const { address, membership } = useSession();
  const { concealed } = address;
  if (room.code_hidden && !membership.isHost) return null;
  return (
    <Button
      look="quiet"
      icon={concealed ? "eye" : "eyeShut"}
      label={concealed ? say.showCode : say.hideCode}
      onClick={() => address.conceal(!concealed)}
    />
  );
}
