import type { Job } from "bullmq";

/**
 * Writes the progress of a process's jobs, one request at a time and only the newest for each job. Progress is only for
 * Bull Board, so on a slow connection it must not crowd out the requests that take and finish jobs.
 */
export class ProgressWriter {
  readonly #unwritten = new Map<Job, object>();
  readonly #onError: (error: unknown) => void;
  #isWriting = false;

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  show(job: Job, progress: object): void {
    this.#unwritten.set(job, progress);
    if (!this.#isWriting) void this.#writeAll();
  }

  /** For a job that has ended, and may soon be removed. */
  forget(job: Job): void {
    this.#unwritten.delete(job);
  }

  async #writeAll(): Promise<void> {
    this.#isWriting = true;
    // The loop also reaches the entries that are added while it waits.
    for (const [job, progress] of this.#unwritten) {
      this.#unwritten.delete(job);
      await job.updateProgress(progress).catch(this.#onError);
    }
    this.#isWriting = false;
  }
}
