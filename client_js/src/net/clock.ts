/** The store's clock as this device can best tell it, whatever the device's own clock says. */
export class StoreClock {
  private offset: number | null = null;

  constructor(readonly local: () => number) {}

  now(): number {
    return this.local() + (this.offset ?? 0);
  }

  /**
   * Learns from an answer stamped `now` to a request made at local time `sent`.
   * The stamp was made between the two, so an estimate that fits is kept: one slow answer cannot
   * make the clock jump, while a device that has slept is put right at once.
   */
  learn(sent: number, now: number): void {
    const least = now - this.local();
    const most = now - sent;
    if (this.offset === null || this.offset < least || this.offset > most) {
      this.offset = (least + most) / 2;
    }
  }
}
