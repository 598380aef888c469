// Another user at work while a long call runs.
import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import { Client, PHONES } from '../test/support/client';
import { timeOf } from './measure';

const PAUSE_MS = 100;

/** Gives a function that runs some work, and answers with the slowest of this user's calls meanwhile. */
export async function bystander(url) {
  const user = await Client.signIn(url, PHONES.superAdmin);
  let [school] = await user.rows('/api/sys/school', { type: 1 });
  const calls = [
    () => Client.signIn(url, PHONES.doctor),
    async () => assert.equal((await fetch(`${url}/healthz`)).status, 200),
    () => user.get('/api/fad/diagnose/list', { perPage: 10 }),
    async () => {
      const { id, version } = school;
      school = await user.put(`/api/sys/school/${id}`, { version, address: `测试路${version}号` });
    },
  ];
  return async (work) => {
    const state = { over: false, longest: 0 };
    const repeat = async (call) => {
      while (!state.over) {
        const waited = await timeOf(call);
        state.longest = Math.max(state.longest, waited);
        await pause(PAUSE_MS);
      }
    };
    await Promise.all([...calls.map(repeat), work().finally(() => (state.over = true))]);
    return state.longest;
  };
}
