/** Runs every step in order, so that one that fails keeps no other from being done. Then throws the first failure. */
export async function attemptAll(steps: (() => unknown)[]): Promise<void> {
  const failures: unknown[] = [];
  for (const step of steps) {
    try {
      await step();
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length) throw failures[0];
}
