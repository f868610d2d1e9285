/** Runs `work` with the clocks moved on, as two runs within a millisecond would read the same time. */
export function inAnotherTime<Result>(tick: number, work: () => Result): Result {
  // Odd, and another on each tick, so that no remainder or difference of times comes out alike.
  const shift = 90_061_001 + 37_002 * tick;
  const [RealDate, now] = [Date, Object.getOwnPropertyDescriptor(performance, "now")];
  const [dateNow, elapsed] = [Date.now.bind(Date), performance.now.bind(performance)];
  globalThis.Date = new Proxy(RealDate, {
    get: (target, key): unknown => (key === "now" ? () => dateNow() + shift : Reflect.get(target, key)),
    construct: (target, given, made): object =>
      Reflect.construct(target, given.length > 0 ? given : [dateNow() + shift], made),
  });
  Object.defineProperty(performance, "now", { configurable: true, value: () => elapsed() + shift });
  try {
    return work();
  } finally {
    globalThis.Date = RealDate;
    if (now) Object.defineProperty(performance, "now", now);
    else Reflect.deleteProperty(performance, "now");
  }
}
