// Browsers offer `crypto.randomUUID` only over TLS and on loopback, and every verdict needs an id.
globalThis.crypto.randomUUID ??= () => {
  const hex = Array.from(crypto.getRandomValues(new Uint8Array(30)), (n) => (n % 16).toString(16))
  const take = (digits: number) => hex.splice(0, digits).join('')
  return `${take(8)}-${take(4)}-4${take(3)}-8${take(3)}-${take(12)}`
}
