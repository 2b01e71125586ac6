/** Takes plain MySQL connections on loopback, and passes each on over TLS once the server has shown who it is. */
export const TUNNEL_PROGRAM = `'use strict';
const { once } = require('node:events');
const { readFileSync } = require('node:fs');
const net = require('node:net');
const tls = require('node:tls');

const { MYSQL_HOST: host, MYSQL_PORT: port, TUNNEL_PORT, SSL_CERT_FILE } = process.env;
// Like the other clients, it trusts an intermediate authority without its root.
const secureContext = tls.createSecureContext({ ca: readFileSync(SSL_CERT_FILE), allowPartialTrustChain: true });
const [SEQUENCE, BODY, CLIENT_SSL, OK, ERROR] = [3, 4, 0x800, 0x00, 0xff];

// During the login each side sends one packet, and waits.
const packetFrom = (socket) =>
  new Promise((resolve) => {
    let bytes = Buffer.alloc(0);
    const add = (more) => {
      bytes = Buffer.concat([bytes, more]);
      if (bytes.length < BODY || bytes.length < BODY + bytes.readUIntLE(0, 3)) return;
      socket.off('data', add).pause();
      resolve(bytes);
    };
    socket.on('data', add).resume();
  });

// The request for TLS takes a number that the client knows nothing of.
function renumbered(packet, by) {
  packet[SEQUENCE] += by;
  return packet;
}

async function relay(client) {
  const tied = (socket) => {
    client.on('close', () => socket.destroy());
    return socket.on('error', ({ message }) => console.error(host + ': ' + message)).on('close', () => client.end());
  };
  const plain = tied(net.connect({ host, port, noDelay: true }));
  client.write(await packetFrom(plain));

  let packet = await packetFrom(client);
  packet.writeUInt16LE(packet.readUInt16LE(BODY) | CLIENT_SSL, BODY);
  // That request is the start of the login packet, up to the user's name.
  plain.write(Buffer.concat([Buffer.from([32, 0, 0, 1]), packet.subarray(BODY, BODY + 32)]));
  const server = tied(tls.connect({ socket: plain, host, servername: net.isIP(host) ? '' : host, secureContext }));
  await once(server, 'secureConnect');

  for (;;) {
    server.write(renumbered(packet, 1));
    packet = await packetFrom(server);
    client.write(renumbered(packet, -1));
    if ([OK, ERROR].includes(packet[BODY])) break;
    packet = await packetFrom(client);
  }
  client.pipe(server).pipe(client);
}

net
  .createServer({ noDelay: true }, (client) => relay(client.on('error', () => {})).catch(() => client.destroy()))
  .listen(TUNNEL_PORT, '127.0.0.1', function () {
    console.log('listening on ' + this.address().port);
  });
process.on('SIGTERM', () => process.exit());
`;
