// The log thread's entry.
import { workerData } from 'node:worker_threads'
import { useSealThread } from '../history/sealer.ts'
import { useSearchThreads } from '../search/threads.ts'
import { hostLogs } from './thread-host.ts'

useSealThread()
useSearchThreads()
hostLogs(workerData.port, workerData.options)
