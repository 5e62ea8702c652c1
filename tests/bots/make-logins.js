// Prints tests/logins.json, whose tokens npm's `jose` has made: node make-logins.js
import { exportSPKI, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';

const secret = 'a secret that only a site and its hall know';
const bytes = (text) => new TextEncoder().encode(text);
const claims = { sub: 'user-7', name: 'Ada', iss: 'https://example.org', aud: ['dice'], exp: 4e9 };
const signed = (alg, key, more) =>
  new SignJWT({ ...claims, ...more }).setProtectedHeader({ alg }).sign(key);

async function casesFor(algorithm) {
  const pair = async () =>
    algorithm === 'HS256' ? { privateKey: bytes(secret) } : generateKeyPair(algorithm);
  const { privateKey, publicKey } = await pair();
  const key = publicKey ? await exportSPKI(publicKey) : secret;
  const good = await signed(algorithm, privateKey);
  const other = await signed(algorithm, privateKey, { sub: 'user-8', name: 'Bob' });
  const forger = publicKey ? (await pair()).privateKey : bytes(secret.toUpperCase());
  const bad = {
    forged: await signed(algorithm, forger),
    altered: other.replace(/[^.]*$/, good.split('.')[2]),
    unsigned: good.replace(/[^.]*$/, ''),
    none: new UnsecuredJWT(claims).encode(),
    'keyed as a secret': await signed(publicKey ? 'HS256' : 'HS512', bytes(key)),
    expired: await signed(algorithm, privateKey, { exp: 1e9 }),
    endless: await signed(algorithm, privateKey, { exp: undefined }),
    'from elsewhere': await signed(algorithm, privateKey, { iss: 'https://example.com' }),
    'for another': await signed(algorithm, privateKey, { aud: 'shop' }),
  };
  return { algorithm, key, good, other, bad };
}

console.log(JSON.stringify(await Promise.all(['HS256', 'RS256', 'ES256'].map(casesFor)), null, 1));
