// The log thread's entry.
import { workerData } from 'node:worker_threads'
import { hostLogs } from './thread-host.ts'

hostLogs(workerData.port, workerData.options)
