import type { Saved } from "../platform/storage.ts";

const MOST_KEPT = 12;

/**
 * The rooms that this browser has hosted without a seat, and has taken no seat in since. There it
 * can open the caster's link as itself, and so stay the host.
 */
export class HostedRooms {
  constructor(private readonly storage: Saved) {}

  add(code: string): void {
    if (!this.has(code)) this.write([code, ...this.read()]);
  }

  remove(code: string): void {
    if (this.has(code)) this.write(this.read().filter((it) => it !== code));
  }

  has(code: string): boolean {
    return this.read().includes(code);
  }

  private read(): string[] {
    return this.storage.get("hosted")?.split(" ").filter(Boolean) ?? [];
  }

  private write(codes: string[]): void {
    this.storage.set("hosted", codes.slice(0, MOST_KEPT).join(" "));
  }
}
