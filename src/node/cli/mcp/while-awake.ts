// A tab that is asleep and a process that is suspended keep their sockets open, and would never answer.

export interface Sleeper {
  ping: () => Promise<unknown>;
  patienceMs: number;
  whenSilent: string;
}

/** Pings are counted and time is not, since this process may be the one that was suspended. */
const MOST_UNANSWERED = 5;

export function whileAwake<Value>(
  { ping, patienceMs, whenSilent }: Sleeper,
  calling: Promise<Value>,
): Promise<Value> {
  return new Promise((resolve, reject) => {
    let unanswered = 0;
    // Even an error is a sign of life.
    const onAnswer = (): void => void (unanswered = 0);
    const timer = setInterval(() => {
      if (++unanswered < MOST_UNANSWERED) return void ping().then(onAnswer, onAnswer);
      clearInterval(timer);
      reject(new Error(whenSilent));
    }, patienceMs / MOST_UNANSWERED);
    void calling.then(resolve, reject).finally(() => clearInterval(timer));
  });
}
