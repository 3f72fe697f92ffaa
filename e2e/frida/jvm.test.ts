// The Java templates and the real bridge, which need a real Frida and a JDK.
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { temporaryFolder } from '../../packages/core/test/core.ts'
import { BACKENDS, OPEN, startDevice, startFrida, startProgram } from './labs.ts'

const { FRIDA_MODULE, FRIDA_JAVA } = process.env

const APP = `public class Editor {
  static boolean save(String text) { return true; }
  static void save(int id, byte[] bytes) { throw new IllegalStateException("disk full"); }
  public static void main(String[] args) throws Exception {
    System.out.println("ready");
    for (;; Thread.sleep(50)) {
      save("x".repeat(1000));
      try { save(7, new byte[100]); } catch (IllegalStateException expected) {}
    }
  }
}`

test.runIf(FRIDA_MODULE && FRIDA_JAVA)('classes are listed, and overloads traced, in a JVM', async () => {
  const folder = temporaryFolder()
  writeFileSync(join(folder, 'Editor.java'), APP)
  execFileSync(`${FRIDA_JAVA}c`, ['Editor.java'], { cwd: folder })
  const device = await startDevice(BACKENDS[0])
  const { agent } = await startFrida({ ...OPEN, ...device.frida }, device.env)
  const { sessionId } = await agent('frida_attach', {
    target: await startProgram(FRIDA_JAVA, '-Xint', '-cp', folder, 'Editor'),
  })
  const load = async (template, options) =>
    (await agent('frida_load_script', { sessionId, template, options })).scriptId
  const listed = await agent('frida_call_rpc', {
    scriptId: await load('enumerate-java-classes', { query: 'editor' }),
    exportName: 'run',
  })
  expect(listed.result.items).toContainEqual({ name: 'Editor' })
  const scriptId = await load('trace-java', { className: 'Editor', method: 'save' })
  const payloads = async () =>
    (await agent('frida_read_events', { scriptId, limit: 5 })).events.map(({ payload }) => payload)
  await expect.poll(payloads, { timeout: 8000 }).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ type: 'hooked', overloads: expect.objectContaining({ length: 2 }) }),
      expect.objectContaining({ args: [expect.stringContaining('… (1000 characters)')], result: true }),
      expect.objectContaining({
        args: [7, expect.stringContaining('100 in all')],
        exception: expect.stringContaining('disk full'),
      }),
    ]),
  )
})
