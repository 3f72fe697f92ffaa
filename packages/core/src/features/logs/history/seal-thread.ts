// The thread that sealer.ts starts.
import { parentPort } from 'node:worker_threads'
import { BLOCK_COST } from '../ring/block.ts'
import { noteGarbage } from '../ring/block-memory.ts'
import { packRows, type RowColumns } from './row-packing.ts'

parentPort?.on('message', (columns: RowColumns) => {
  parentPort?.postMessage(packRows(columns, 'sealed'))
  // A shared block lives until every thread that has seen it has collected it.
  noteGarbage(BLOCK_COST)
})
