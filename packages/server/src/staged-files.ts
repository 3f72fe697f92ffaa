import { pipeline } from 'node:stream/promises'
import { type Services, toDroidDeckError } from '@droiddeck/core'
import express, { type ErrorRequestHandler, type Router } from 'express'
import { errorBody } from './error-body.ts'

const sendFailure: ErrorRequestHandler = (error, incoming, response, _next) => {
  const { code, wording } = toDroidDeckError(error)
  const status =
    code === 'HANDLE_NOT_FOUND' || code === 'LOCAL_FILE_NOT_FOUND' ? 404 : code === 'ARGS_INVALID' ? 400 : 500
  if (response.headersSent) response.destroy()
  else response.status(status).json(errorBody(incoming, { code, wording }))
}

/** Carries a file's bytes between the browser and a staging folder. tRPC would hold them in memory. */
export function stagedFiles(staging: Services['files']): Router {
  return express
    .Router()
    .put('/:id', async (incoming, response) => {
      // The connection has to outlive a failed write, to carry the reason.
      const body = incoming.iterator({ destroyOnReturn: false })
      await staging.write(incoming.params.id, String(incoming.query.name ?? ''), body).finally(() => incoming.resume())
      response.status(204).end()
    })
    .get('/:id', async (incoming, response) => {
      const gone = new AbortController()
      response.on('close', () => gone.abort())
      const content = await staging.read(incoming.params.id, String(incoming.query.name ?? ''), gone.signal)
      await pipeline(content, response.type('application/octet-stream').set('cache-control', 'no-store'))
    })
    .use(sendFailure)
}
