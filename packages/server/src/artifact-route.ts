import { basename, dirname } from 'node:path'
import { type Context, toDroidDeckError } from '@droiddeck/core'
import express, { type ErrorRequestHandler, type Router } from 'express'
import type { Access } from './access.ts'
import { errorBody } from './error-body.ts'

/** A device or an agent chose the content, so it must never run as a page of the panel's origin. */
const HEADERS = {
  'cache-control': 'no-store',
  'content-disposition': 'attachment',
  'content-security-policy': 'sandbox',
}

/** Express fails on an id that it cannot decode, before any check, and would answer with its stack trace. */
const passOn: ErrorRequestHandler = (_error, _incoming, _response, next) => next()

/** Serves an artifact, whole or by Range, for the token or a signed link. Any other request is passed on. */
export function artifactRoute({ services: { artifacts }, caller }: Context, access: Access): Router {
  const router = express.Router()
  router.get('/:id', async (incoming, response, next) => {
    const { id } = incoming.params
    if (!artifacts.links.opens(id, incoming.query) && !access.isAuthorized(incoming)) return next()
    const refuse = (cause: unknown): void => {
      const { code, wording } = toDroidDeckError(cause)
      const status = code === 'HANDLE_NOT_FOUND' ? 404 : (Object(cause).status ?? 500)
      if (response.headersSent) response.destroy()
      else response.status(status).type('json').json(errorBody(incoming, { code, wording }))
    }
    try {
      const { path } = await artifacts.get(id, caller)
      // Without `root`, Express refuses a path with a hidden folder in it, such as ~/.local.
      response.sendFile(basename(path), { root: dirname(path), headers: HEADERS }, (error) => error && refuse(error))
    } catch (error) {
      refuse(error)
    }
  })
  return router.use(passOn)
}
