import { observable } from "../platform/observable.ts";
import type { Saved } from "../platform/storage.ts";
import type { ClientMessage } from "../protocol/index.ts";
import type { Entry } from "./entry.ts";

/** Some servers keep the making of rooms for those who know a password. */
export class ServerPassword {
  /** The entry that the server will not take without it, while the person is being asked. */
  @observable accessor prompt: { entry: Entry; wrong: boolean } | null = null;

  constructor(private readonly storage: Saved) {}

  addTo(request: ClientMessage): ClientMessage {
    const password = this.storage.get("password");
    return { ...request, ...(password && { password }) };
  }

  refused(entry: Entry, request: ClientMessage): void {
    this.prompt = { entry, wrong: "password" in request };
    // A wrong password counts as a guess, so it must not go out again by itself.
    this.storage.set("password", "");
  }

  /** Keeps what was typed, and returns the entry to try again. */
  submit(password: string): Entry | undefined {
    this.storage.set("password", password);
    this.prompt &&= { ...this.prompt, wrong: false };
    return this.prompt?.entry;
  }

  dismiss(): void {
    this.prompt = null;
  }
}
