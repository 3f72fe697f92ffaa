#!/usr/bin/env node
// Kept apart from the bundle and free of recent syntax, so that an old Node gets as far as the message.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)

if (major > 22 || (major === 22 && minor >= 19)) {
  Promise.all([import('node:module'), import('env-paths')]).then(([{ enableCompileCache }, { default: envPaths }]) => {
    // Not Node's default folder, which another user could have made and filled.
    enableCompileCache(envPaths('droiddeck', { suffix: '' }).cache)
    return import(new URL('../dist/cli.mjs', import.meta.url).href)
  })
} else {
  /** @type {(word: string) => string} */
  const quote = (word) => {
    if (/^[\w@%+=:,./-]+$/.test(word)) return word
    return process.platform === 'win32' ? `"${word.replace(/"/g, '\\"')}"` : `'${word.replace(/'/g, `'\\''`)}'`
  }
  const command = `npx -y -p node@24 -- node ${process.argv.slice(1).map(quote).join(' ')}`
  console.error(`DroidDeck needs Node 22.19 or later, and this is ${process.versions.node}. Run: ${command}`)
  process.exitCode = 1
}
