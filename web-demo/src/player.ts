// Who this tab's player is, to a room that keeps her progress.

/**
 * A secret that this browser keeps. Each open tab locks a secret of its own, the first that is free, so two tabs
 * are two players and a reload is the same one.
 */
export async function claimSecret(tab = 0): Promise<string> {
  const key = `stepwell-demo-player-${tab}`;
  const { promise: isMine, resolve, reject } = Promise.withResolvers<boolean>();
  const holdForGood = (lock: Lock | null) => {
    resolve(lock !== null);
    return lock && new Promise(() => {});
  };
  navigator.locks.request(key, { ifAvailable: true }, holdForGood).catch(reject);
  if (!(await isMine)) return claimSecret(tab + 1);
  return (localStorage[key] ??= crypto.randomUUID());
}
