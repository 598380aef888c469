// Connections to PostgreSQL that notice when it goes silent. No statement has a time limit, since a
// migration may take minutes: a second connection asks whether the server is still working on it.
import type { Socket } from 'node:net';
import pg from 'pg';
import { readAddress, type Address } from './address';

/** Seconds are counted as ticks, so that a pause of this process is not taken for the server's. */
const TICK_MS = 1000;
const ASK_AFTER_TICKS = 3;
const GIVE_UP_AFTER_TICKS = 12;
/** A large statement is given time to arrive at this speed, which is 2 Mbit/s. */
const SLOWEST_BYTES_PER_TICK = 250_000;

class Silence extends Error {}

/** A process id alone may be given out again. */
const SESSION_KEY = "pid || ' ' || extract(epoch from backend_start)";

type Session = { readonly pid: number; readonly key: string };

/** What one pool's connections share. */
class Server {
  /** Sessions that were given up. They may live on, and hold locks. */
  readonly abandoned = new Set<string>();
  private asking?: Promise<number[] | undefined>;

  constructor(readonly address: Address) {}

  /** True too if the server answers but will not say, as when it has no connection to spare. */
  async isWorkingFor({ pid }: Session): Promise<boolean> {
    this.asking ??= this.workingPids().finally(() => (this.asking = undefined));
    return (await this.asking)?.includes(pid) ?? true;
  }

  private async workingPids(): Promise<number[] | undefined> {
    let client: WatchedClient | undefined;
    try {
      client = new WatchedClient(this);
      await client.open();
      const { rows } = await client.query<Session>(
        "select pid from pg_stat_activity where wait_event_type is distinct from 'Client'",
      );
      return rows.map(({ pid }) => pid);
    } catch (error) {
      return error instanceof pg.DatabaseError ? undefined : [];
    } finally {
      void client?.end();
    }
  }
}

class WatchedClient extends pg.Client {
  /** The driver's own: false from the sending of a statement to the end of its answer. */
  declare readyForQuery?: boolean;
  private session?: Session;

  constructor(private readonly server: Server) {
    super({
      connectionString: server.address.connectionString,
      keepAlive: true,
      keepAliveInitialDelayMillis: 30_000,
    });
    this.on('error', () => {});
  }

  /** Connects. A client can try only once, so where there are two ways, another tries the first. */
  async open(): Promise<void> {
    const { tlsFirst } = this.server.address;
    if (tlsFirst === undefined) {
      return this.openWith(true);
    }
    const trial = new WatchedClient(this.server);
    const failure = await trial.openWith(tlsFirst).catch((error: Error) => error);
    void trial.end();
    if (failure instanceof Silence) {
      throw failure;
    }
    await this.openWith(failure ? !tlsFirst : tlsFirst).catch((error: Error) => {
      if (failure instanceof pg.DatabaseError && failure.message !== error.message) {
        error.message = `${failure.message}; ${error.message}`;
      }
      throw error;
    });
  }

  /** Learns which session is its own, and ends those that were given up. */
  async enrol(): Promise<void> {
    const { rows } = await this.query<Session>(
      `select pid, ${SESSION_KEY} as key from pg_stat_activity where pid = pg_backend_pid()`,
    );
    this.session = rows[0];
    for (const key of this.server.abandoned) {
      this.server.abandoned.delete(key);
      await this.query(
        `select pg_terminate_backend(pid) from pg_stat_activity where ${SESSION_KEY} = $1`,
        [key],
      ).catch((error: unknown) => {
        // One that the server will not end is left to its keepalive.
        if (!(error instanceof pg.DatabaseError)) {
          this.server.abandoned.add(key);
          throw error;
        }
      });
    }
  }

  private async openWith(tlsAsGiven: boolean): Promise<void> {
    if (!tlsAsGiven) {
      this.ssl = false;
      Object.assign(this.connection, { ssl: false });
    }
    this.watch();
    await super.connect();
  }

  private watch(): void {
    // TLS replaces the socket.
    const socket = (): Socket => this.connection.stream as Socket;
    let [quiet, read, answered] = [0, 0, 0];
    this.on('drain', () => (answered = socket().bytesWritten));
    const timer = setInterval(() => {
      const { bytesRead, bytesWritten, writableEnded } = socket();
      const isWaiting = !this.readyForQuery || writableEnded;
      quiet = isWaiting && bytesRead === read ? quiet + 1 : 0;
      read = bytesRead;
      const toArrive = Math.floor((bytesWritten - answered) / SLOWEST_BYTES_PER_TICK) || 0;
      if (quiet >= GIVE_UP_AFTER_TICKS + toArrive) {
        if (this.session) {
          this.server.abandoned.add(this.session.key);
        }
        socket().destroy(new Silence('PostgreSQL did not answer in time'));
      } else if (this.session && quiet > 0 && quiet % ASK_AFTER_TICKS === 0) {
        void this.server.isWorkingFor(this.session).then((is) => is && (quiet = 0));
      }
    }, TICK_MS).unref();
    this.once('end', () => clearInterval(timer));
  }
}

export function postgresPoolConfig(url: string): pg.PoolConfig {
  const server = new Server(readAddress(url));
  // Drizzle would take a class with "Pool" in its name for a pool.
  class Member extends WatchedClient {
    constructor() {
      super(server);
    }

    override connect(): Promise<pg.Client>;
    override connect(done: (error: Error) => void): void;
    override connect(done?: (error: Error) => void): Promise<pg.Client> | void {
      const opening = this.open().then(() => this.enrol());
      // The pool calls this, always with a callback, and does not end a client that fails.
      opening.then(done as () => void, (error: Error) => {
        void this.end();
        done?.(error);
      });
    }
  }
  return { Client: Member };
}
