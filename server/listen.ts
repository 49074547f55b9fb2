import { once } from "node:events";
import { type AddressInfo, type Server, isIPv6 } from "node:net";
import { ForemanError, codeOf } from "./errors.ts";

interface Place {
  port: number;
  host?: string;
  /** What may already be running there, such as "a board". */
  what: string;
}

const urlOf = (host: string, port: number): string => `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;

function cannotListen(cause: unknown, { port, host, what }: Required<Place>): ForemanError {
  const code = codeOf(cause);
  if (code === "EADDRINUSE") {
    const fix = `If ${what} is running, it is at ${urlOf(host, port)}. Otherwise choose another with --port.`;
    return new ForemanError(`port ${port} is already in use`, fix, { cause });
  }
  return code === "EADDRNOTAVAIL"
    ? new ForemanError(`${host} is not an address of this machine`, "Check its network settings.", { cause })
    : new ForemanError(`port ${port} cannot be used (${code})`, "Choose another with --port.", { cause });
}

/** Starts listening, on loopback unless a host is given, and gives the address. */
export async function listen(server: Server, { port, host = "127.0.0.1", what }: Place): Promise<string> {
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    throw cannotListen(error, { port, host, what });
  });
  return urlOf(host, (server.address() as AddressInfo).port);
}
