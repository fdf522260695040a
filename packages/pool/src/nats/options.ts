// Users' programs see these types, and so they import nothing from the NATS client.

export interface Credentials {
  token?: string;
  user?: string;
  password?: string;
  /** Path of a NATS credentials file, which holds a user's JWT and seed. */
  credsFile?: string;
  /** Paths of PEM files. Any of them makes TLS compulsory, as a tls:// URL does. */
  caFile?: string;
  certFile?: string;
  keyFile?: string;
}

export interface ServerOptions {
  /** tls://HOST:PORT, or several with commas between. On loopback alone, nats://HOST:PORT does without encryption. */
  url: string;
  credentials?: Credentials;
  /** Accepts a server beyond loopback that does not encrypt, or that asks for no login. */
  natsInsecure?: boolean;
}

export interface ClusterOptions extends ServerOptions {
  /** A worker that is silent this long loses its tasks to others. A task itself may take any time. Default: 10. */
  deadlineSeconds?: number;
  log?: (message: string) => void;
}
