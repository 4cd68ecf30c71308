import { observable } from "../platform/observable.ts";

/** What the banners tell the person. */
export class Notices {
  /** A new object is a new notice, even with the same text. `review` is a race to link to. */
  @observable accessor latest: { text: string; review?: string | undefined } | null = null;
  @observable accessor storeAway = false;

  show(text: string, review?: string): void {
    this.latest = { text, review };
  }
}
