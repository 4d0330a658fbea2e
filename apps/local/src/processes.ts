/** Whether a process of ours has this id. Another user's, which has only inherited the id, does not count. */
export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
