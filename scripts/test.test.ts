import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'

test('without the corpus, its check is reported as skipped and not as passed', async () => {
  const env = { ...process.env, CI: 'true', DROIDDECK_CORPUS: join(import.meta.dirname, 'no-corpus') }
  const { stdout } = await promisify(execFile)(process.execPath, [join(import.meta.dirname, 'test.ts'), 'corpus'], {
    env,
  })
  expect(stdout).toContain('=== corpus skipped')
  expect(stdout).not.toMatch(/passed/i)
})
