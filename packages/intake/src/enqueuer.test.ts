import { expect, test } from "vitest";
import { createEnqueuer } from "./enqueuer.ts";

function start(waitingJobs) {
  const jobs = [];
  const addEvents = async (source, eventIds) => {
    jobs.push([source, ...eventIds]);
    return waitingJobs;
  };
  return { jobs, enqueue: createEnqueuer({ addEvents }) };
}

/** Each commit comes in a later turn of the event loop than the one before. */
async function commitOneByOne(enqueue, ids) {
  const added = [];
  for (const id of ids) {
    added.push(enqueue("kyc", [id]));
    await new Promise(setImmediate);
  }
  await Promise.all(added);
}

test("while no job is waiting, each commit gets its own job", async () => {
  const { jobs, enqueue } = start(0);
  await commitOneByOne(enqueue, ["1", "2", "3"]);
  expect(jobs.map((job) => job.join(" "))).toEqual(["kyc 1", "kyc 2", "kyc 3"]);
});

test("while the workers are behind, commits share a job, but sources do not", async () => {
  const { jobs, enqueue } = start(1000);
  await Promise.all([commitOneByOne(enqueue, ["1", "2", "3"]), enqueue("mail", ["4"])]);
  expect(jobs.map((job) => job.join(" "))).toEqual(["kyc 1", "mail 4", "kyc 2 3"]);
});
