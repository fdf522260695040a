// What the queue and the object stores have in common, as streams of JetStream.
import { setTimeout as sleep } from "node:timers/promises";
import { JetStreamApiCodes, JetStreamApiError, StorageType, type StreamInfo } from "@nats-io/jetstream";
import { toFailure } from "../failure.ts";
import type { Connection } from "./connection.ts";

/** JetStream's codes for an account or server out of memory, and for a message that it could not store. */
const OUT_OF_ROOM = new Set([10002, 10023, 10028, 10077]);
/** Its codes for too few servers to hold the replicas, and for replicas asked of a server that stands alone. */
const TOO_FEW_SERVERS = new Set([10005, 10023, 10074]);
const MAX_BYTES_REQUIRED = 10113;

/** With three copies, the stream outlives any one server. */
const REPLICAS = 3;
/** Where each stream must reserve its room, it takes this much, or this share of the account's memory if less. */
const MOST_RESERVED_BYTES = 256 * 2 ** 20;
const RESERVED_SHARE = 1 / 16;

/** Clustered servers take some seconds to choose a leader, when they start and when they lose one. */
export const ELECTION_MS = 20_000;

export interface StreamShape {
  storage: StorageType;
  replicas: number;
  max_bytes: number;
}

const codeOf = (error: unknown): number => (error instanceof JetStreamApiError ? error.code : 0);

/** For a request about a stream that may not be there. */
export function unlessMissing(error: unknown): undefined {
  if (codeOf(error) !== JetStreamApiCodes.StreamNotFound) throw error;
  return undefined;
}

/** Clustered servers still describe a stream that has lost its leader, but it takes no message. */
export function needLeader(info: StreamInfo): StreamInfo {
  if (info.cluster?.replicas && !info.cluster.leader) throw new Error("a stream has no leader");
  return info;
}

/** Most faults of the server pass, and are tried again. This one does not. */
export function outOfRoom(error: unknown): Error | undefined {
  if (!(error instanceof JetStreamApiError && OUT_OF_ROOM.has(error.code))) return undefined;
  return new Error(
    `The NATS server has no room (${error.message}). Raise max_memory_store in its configuration, or the account's limits.`,
  );
}

/** Tries again through an election. A server that stands alone has none, and gets one more try. */
export async function patiently<Value>(connection: Connection, action: () => Promise<Value>): Promise<Value> {
  const until = performance.now() + (connection.clustered ? 3 * ELECTION_MS : 0);
  for (let tries = 1; ; tries++) {
    try {
      return await action();
    } catch (error) {
      const lasting = outOfRoom(error);
      if (lasting) throw lasting;
      if (tries > 1 && (performance.now() > until || connection.nats.isClosed())) {
        const remedy = connection.clustered ? " More than half of its servers must be running." : "";
        throw new Error(`Cannot use JetStream at ${connection.address}: ${toFailure(error).message}.${remedy}`);
      }
      if (tries === 2) connection.log("Waiting for the NATS servers to choose a leader.");
      if (tries > 1) await sleep(connection.beatMs);
    }
  }
}

async function bytesToReserve({ manager }: Connection): Promise<number> {
  const { max_memory, memory_max_stream_bytes } = (await manager.getAccountInfo()).limits;
  const limits = [MOST_RESERVED_BYTES, Math.floor(RESERVED_SHARE * max_memory), memory_max_stream_bytes];
  return Math.min(...limits.filter((limit) => limit > 0));
}

/** Makes a stream in memory, in the safest shape that the servers allow. */
export async function createStream(
  connection: Connection,
  create: (shape: StreamShape) => Promise<unknown>,
): Promise<void> {
  const shape = { storage: StorageType.Memory, replicas: connection.clustered ? REPLICAS : 1, max_bytes: -1 };
  while (true) {
    try {
      await create({ ...shape });
      return;
    } catch (error) {
      if (codeOf(error) === MAX_BYTES_REQUIRED && shape.max_bytes < 0)
        shape.max_bytes = await bytesToReserve(connection);
      else if (TOO_FEW_SERVERS.has(codeOf(error)) && shape.replicas > 1) shape.replicas = 1;
      else throw error;
    }
  }
}
