// Preloaded into a server under test, so that its five minutes for an approval pass in two seconds.
globalThis.setTimeout = new Proxy(setTimeout, {
  apply: (real, _, [callback, delay, ...rest]) => real(callback, delay === 300_000 ? 2000 : delay, ...rest),
})
