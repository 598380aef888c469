// Preloaded into a server: `kill -9` once the database has answered a statement that holds KILL_AT.
const { Client } = require('pg');

// oxlint-disable-next-line typescript/unbound-method -- It is called below with its client.
const { query } = Client.prototype;
Client.prototype.query = function (statement, values, ...rest) {
  const answer = query.call(this, statement, values, ...rest);
  const sent = [statement.text ?? statement, ...(Array.isArray(values) ? values : [])];
  if (sent.some((part) => String(part).includes(process.env.KILL_AT))) {
    const kill = () => process.kill(process.pid, 'SIGKILL');
    return answer ? answer.then(kill) : kill();
  }
  return answer;
};
