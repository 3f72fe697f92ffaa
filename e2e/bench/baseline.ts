import { type ChildProcess, type StdioOptions, spawn } from 'node:child_process'
import { once } from 'node:events'
import { dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'

/** An unpacked adb is on PATH as a launcher script, whose start would be charged to the baseline. */
export function spawnAdb(args: string[], stdio: StdioOptions = 'ignore'): ChildProcess {
  const { RIG_LIBS, RIG_ADBD = '' } = process.env
  const program = RIG_LIBS ? join(dirname(RIG_ADBD), 'adb') : 'adb'
  return spawn(program, args, { stdio, env: { ...process.env, LD_LIBRARY_PATH: RIG_LIBS } })
}

export async function runAdb(...args: string[]): Promise<void> {
  const [code] = await once(spawnAdb(args), 'exit')
  if (code !== 0) throw new Error(`adb ${args.join(' ')} exited with ${code}`)
}

export async function ripgrepCount(file: string, ...pattern: string[]): Promise<number> {
  return Number(await text(spawn('rg', ['-ic', ...pattern, file], { stdio: ['ignore', 'pipe', 'inherit'] }).stdout))
}

export async function knockWithPerl(first: number, last: number): Promise<void> {
  if (!process.env.RIG_DIR) throw new Error('Ports are scanned only inside the rig.')
  const script = `for (${first}..${last}) { socket my $s, PF_INET, SOCK_STREAM, 0; connect $s, pack_sockaddr_in $_, INADDR_LOOPBACK }`
  const [code] = await once(spawn('perl', ['-MSocket', '-e', script], { stdio: 'inherit' }), 'exit')
  if (code !== 0) throw new Error(`perl exited with ${code}`)
}
