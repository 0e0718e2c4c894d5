import { Client, type ClientOptions } from './client.js';
import { Reader } from './reader.js';
import { Writer } from './writer.js';

/** One repository on GitHub: REST through `client`, and batched GraphQL through the other two. */
export interface GitHub {
  client: Client;
  reader: Reader;
  writer: Writer;
}

export function connectGitHub(options: ClientOptions): GitHub {
  const client = new Client(options);
  return { client, reader: new Reader(client), writer: new Writer(client) };
}
