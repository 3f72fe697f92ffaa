// The thread that sealer.ts starts.
import { parentPort } from 'node:worker_threads'
import { packRows, type RowColumns } from './row-packing.ts'

parentPort?.on('message', (columns: RowColumns) => parentPort?.postMessage(packRows(columns, 'sealed')))
