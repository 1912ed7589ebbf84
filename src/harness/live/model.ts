import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { type ModelRequest, sendReply } from "./messages.ts";
import type { Script } from "./script.ts";

/**
 * Serves a script as the Messages API on loopback. It is also the client's proxy, one that forwards
 * nothing: every other address that is asked for is refused and kept in `refused`.
 */
export async function serveModel(script: Script) {
  const refused: string[] = [];
  const failures: unknown[] = [];
  const server = createServer((request, response) => {
    const path = request.url ?? "";
    if (!path.startsWith("/")) {
      refused.push(path);
      response.writeHead(403).end();
    } else if (/^\/v1\/messages(\?|$)/.test(path)) {
      (json(request) as Promise<ModelRequest>)
        .then((body) => sendReply(response, body, script.answer(body)))
        .catch((error) => {
          if (request.complete) failures.push(error);
          response.writeHead(400).end();
        });
    } else {
      response.end('{"input_tokens":1}');
    }
  });
  server.on("connect", (request, socket) => {
    refused.push(request.url ?? "");
    socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    refused,
    /** Stops serving, and throws what a step of the script threw. */
    close() {
      server.closeAllConnections();
      server.close();
      if (failures.length > 0) throw failures[0];
    },
  };
}
