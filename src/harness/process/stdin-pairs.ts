import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";

export interface StdinPair {
  /** The hook's end. */
  theirs: Socket;
  /** Sends the text and ends it. Resolves once the other end is closed: true if it was all read. */
  send(text: string): Promise<boolean>;
  close(): void;
}

/**
 * The client gives a hook a socket for stdin. Holding the far end ourselves shows what a plain pipe
 * hides: a socket that is closed with its input unread resets the connection.
 */
export async function listenForStdin(path: string): Promise<{ open(): Promise<StdinPair>; close(): void }> {
  const waiting: ((socket: Socket) => void)[] = [];
  const server = createServer({ pauseOnConnect: true }, (socket) => waiting.shift()?.(socket));
  await once(server.listen(path), "listening");
  return {
    close: () => server.close(),
    async open() {
      const accepted = new Promise<Socket>((resolve) => waiting.push(resolve));
      const ours = connect(path);
      const [theirs] = await Promise.all([accepted, once(ours, "connect")]);
      return {
        theirs,
        close: () => ours.destroy(),
        send: (text) =>
          new Promise((resolve) => {
            ours.on("error", () => {}).on("close", (wasReset) => resolve(!wasReset));
            ours.resume().end(text);
          }),
      };
    },
  };
}
