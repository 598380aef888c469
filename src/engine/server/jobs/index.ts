// Recurring work that lives in the database, so it survives a restart and runs on one server only.
export type { Job, JobContext } from './job';
export { enrol, makeDue, statusOfJobs } from './ledger';
export { JobRunner } from './runner';
