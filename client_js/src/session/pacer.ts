const BURST_MS = 30;
/** About as long as a card takes to slide, so drawing more often would show no more. */
const PACE_MS = 200;

/** Tells the screens that there is something new to draw. */
export class Changes {
  private readonly watchers = new Set<() => void>();
  private pending: number | undefined;
  private restUntil = 0;

  subscribe(watcher: () => void): () => void {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }

  now(): void {
    clearTimeout(this.pending);
    this.pending = undefined;
    for (const watcher of this.watchers) watcher();
  }

  /** Others' moves can come faster than a slow device draws them, and it must not fall behind. */
  soon(): void {
    const draw = () => {
      this.restUntil = performance.now() + PACE_MS;
      this.now();
    };
    this.pending ??= setTimeout(draw, Math.max(BURST_MS, this.restUntil - performance.now()));
  }
}
