const BEAT_MILLISECONDS = 4000;
const FIRST_PATIENCE = 3; // beats

/** Notices a line that has gone dead without closing, as when a phone leaves the Wi-Fi. */
export class Watchdog {
  #silence = 0;
  #patience = FIRST_PATIENCE;

  /** @param {() => void} ask for a sign of life @param {() => void} giveUp */
  constructor(ask, giveUp) {
    setInterval(() => {
      // A hidden page returns no credits, so it is sent nothing.
      this.#silence = document.hidden ? 0 : this.#silence + 1;
      if (this.#silence === 2) ask();
      if (this.#silence <= this.#patience) return;
      this.#silence = 0;
      this.#patience *= 2; // the line may only be slow, with a large map on its way
      giveUp();
    }, BEAT_MILLISECONDS);
  }

  heard() {
    this.#silence = 0;
  }
}
