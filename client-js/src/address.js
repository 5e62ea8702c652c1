/**
 * Where a hall's routes and its WebSocket are.
 * @param {string | URL} address Of its page, such as `https://example.org/dice/`, or of its WebSocket.
 */
export function locate(address) {
  if (!/^(http|ws)s?:\/\/./i.test(String(address)))
    throw new TypeError(`${address} is not an address such as https://dice.example.org`);
  const { protocol, host, pathname } = new URL(address);
  const secure = ['https:', 'wss:'].includes(protocol) ? 's' : '';
  const path = pathname.replace(/(\/v1\/ws)?\/?$/, '');
  const isSocket = protocol.startsWith('ws') && !pathname.endsWith('/');
  return {
    url: `http${secure}://${host}${path}`,
    socketUrl: `ws${secure}://${host}${isSocket ? pathname : `${path}/v1/ws`}`,
  };
}
