const HIDDEN_MILLISECONDS = 1000;

/**
 * A tab in the background gets no animation frames, yet it must go on keeping its class's record.
 * @param {(now: number) => void} react
 */
export function onNextFrame(react) {
  const frame = requestAnimationFrame((now) => {
    clearTimeout(timer);
    react(now);
  });
  const timer = setTimeout(() => {
    cancelAnimationFrame(frame);
    react(performance.now());
  }, HIDDEN_MILLISECONDS);
}
