// Compiles the log search's WebAssembly. It is written beside its source, where tests load it and tsdown copies it from.
import { readFileSync, writeFileSync } from 'node:fs'
import compile from 'watr/compile'

const kernel = new URL('../packages/core/src/features/logs/search/kernel', import.meta.url)

writeFileSync(new URL(`${kernel}.wasm`), compile(readFileSync(new URL(`${kernel}.wat`), 'utf8')))
