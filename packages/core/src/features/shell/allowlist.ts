// The commands that an agent may run unasked. They change nothing, and show no file's contents, no personal data
// and nothing that another caller typed.
import { PACKAGE_NAME } from '@droiddeck/android'

type Rule = (args: readonly string[]) => boolean

interface Options {
  /** Letters that take no value. They may be run together, as in `-la`. */
  flags?: string
  /** Options that take the next word, or what is joined to them, as their value. */
  values?: Record<string, RegExp>
  operands?(operands: readonly string[], given: ReadonlySet<string>): boolean
}

const ANY = /^/
const COUNT = /^\d+$/
const NAME = /^[\w.][\w.:,=@-]*$/
/** toybox's ARGS and CMDLINE, in any case, show the arguments of a program that another caller started. */
const PROCESS_FIELDS = /^(?!.*(?:args|cmdline))[\w%+.:,=@-]+$/i
const SYSTEM_FILE =
  /^\/proc\/(cpuinfo|meminfo|stat|uptime|loadavg|vmstat|version|mounts|(\d+|self)\/(stat|statm|status|limits|oom_score_adj))$/
/** Settings that name the owner, identify the device or hold a credential. */
const PERSONAL_SETTING =
  /android_id|advertising|_addr|_mac|imei|iccid|imsi|phone_?num|msisdn|owner|account|mail|passw|pwd|psk|secret|token|credential|_pin\b|_key\b/i

const none: Rule = (args) => args.length === 0
const each =
  (pattern: RegExp): Rule =>
  (args) =>
    args.every((arg) => pattern.test(arg))

/** Every option must be known, so that none can swallow a word or turn an operand into a file to write. */
function options({ flags = '', values = {}, operands: accepts = none }: Options): Rule {
  return (args) => {
    const operands: string[] = []
    const given = new Set<string>()
    for (let at = 0; at < args.length; at++) {
      const arg = args[at] ?? ''
      if (!arg.startsWith('-')) {
        operands.push(arg)
        continue
      }
      // Programs differ on whether this is still an option.
      if (operands.length > 0) return false
      const [, name = '', joined] = /^(--[a-z-]+)(?:=(.*))?$/.exec(arg) ?? /^(-.)(.+)?$/.exec(arg) ?? []
      if (Object.hasOwn(values, name)) {
        const value = joined ?? args[++at]
        if (value === undefined || !values[name]?.test(value)) return false
        given.add(name)
      } else if (arg.length > 1 && [...arg.slice(1)].every((letter) => flags.includes(letter))) {
        for (const letter of arg.slice(1)) given.add(`-${letter}`)
      } else return false
    }
    return accepts(operands, given)
  }
}

function subcommands(rules: Record<string, Rule>): Rule {
  return ([name = '', ...args]) => Object.hasOwn(rules, name) && rules[name]?.(args) === true
}

const onePackage: Rule = (args) => args.length === 1 && each(PACKAGE_NAME)(args)
const isProcess = (arg: string): boolean => COUNT.test(arg) || PACKAGE_NAME.test(arg)
const userOption = { '--user': COUNT }
const listing: Rule = each(/^(-[a-zA-Z3]|--user|--show-versioncode|--uid|[\w.]+)$/)

const packageManager = subcommands({
  list: subcommands({
    packages: listing,
    users: none,
    features: none,
    libraries: none,
    permissions: listing,
    instrumentation: listing,
  }),
  path: options({ values: userOption, operands: onePackage }),
})

const settingName: Rule = ([table = '', key = '', ...rest]) =>
  /^(system|secure|global)$/.test(table) && /^\w[\w.-]*$/.test(key) && !PERSONAL_SETTING.test(key) && none(rest)
/** `list` is left out, since it prints the personal settings too. */
const settings: Rule = (args) => {
  const userAt = args.indexOf('--user')
  const hasUser = (userAt === 0 || userAt === 1) && /^(\d+|current)$/.test(args[userAt + 1] ?? '')
  return subcommands({ get: settingName })(hasUser ? args.toSpliced(userAt, 2) : args)
}

/** Without -n, top never ends. Without -o it shows arguments, so `withoutProcessArguments` gives it one. */
const top = options({
  flags: 'bqH',
  values: {
    '-n': /^[1-9]\d?$/,
    '-d': /^\d+(\.\d+)?$/,
    '-m': COUNT,
    '-s': NAME,
    '-p': NAME,
    '-u': NAME,
    '-o': PROCESS_FIELDS,
  },
  operands: (operands, given) => none(operands) && given.has('-n'),
})

/** Without a file, these read their input alone. */
const headOrTail = options({ flags: '0123456789', values: { '-n': /^[+-]?\d+$/, '-c': COUNT } })
const grep = options({
  flags: 'icvnwxoqsEFaHh',
  values: { '-e': ANY, '-A': COUNT, '-B': COUNT, '-C': COUNT, '-m': COUNT },
  operands: (operands, given) => operands.length === (given.has('-e') ? 0 : 1),
})

export const isAllowed: Rule = subcommands({
  getprop: options({ flags: 'TZ', operands: each(NAME) }),
  pm: packageManager,
  cmd: subcommands({ package: packageManager, settings }),
  settings,
  am: subcommands({ 'get-current-user': none }),
  wm: subcommands({ size: none, density: none }),
  // Services take further words for commands: `battery set`, `gfxinfo APP reset`, `package write`.
  dumpsys: subcommands({
    '-l': none,
    // The other parts of `activity` print whole intents, and a sign-in link's secret with them.
    activity: subcommands({ 'exit-info': (args) => none(args) || onePackage(args) }),
    battery: none,
    // With --diag, connectivity sends probes over each network.
    connectivity: (args) => args.length <= 1 && each(/^(networks|requests|--short)$/)(args),
    cpuinfo: none,
    display: none,
    power: none,
    thermalservice: none,
    package: onePackage,
    window: (args) => args.length <= 1 && each(/^(windows|displays)$/)(args),
    // Asked about one process, meminfo makes it collect its garbage, unless --local comes first.
    meminfo: (args) =>
      args.length === 0 || (args[0] === '--local' && args.length <= 2 && args.slice(1).every(isProcess)),
    gfxinfo: ([name = '', ...rest]) => PACKAGE_NAME.test(name) && each(/^framestats$/)(rest),
  }),
  // The other buffers have callers' commands and URLs, which adb_logcat cuts.
  logcat: options({
    flags: 'ds',
    values: {
      '-t': /^\d[\d :.-]*$/,
      '-b': /^crash$/,
      '-v': NAME,
      '-e': ANY,
      '-m': COUNT,
      '--pid': COUNT,
      '--uid': COUNT,
    },
    operands: (filters, given) =>
      given.has('-b') && (given.has('-d') || given.has('-t')) && each(/^[\w.*][\w.:*-]*$/)(filters),
  }),
  ls: options({ flags: '1AaFhHiLlnpRrSstdZ', operands: () => true }),
  df: options({ flags: 'hHkiaP', operands: () => true }),
  // -f shows arguments.
  ps: options({
    flags: 'AadeTwlZn',
    values: { '-o': PROCESS_FIELDS, '-O': PROCESS_FIELDS, '-p': NAME, '-u': NAME, '-k': PROCESS_FIELDS },
  }),
  top: (args) => top(args.flatMap((arg) => (arg.startsWith('-bn') ? ['-b', `-${arg.slice(2)}`] : arg))),
  pidof: options({ flags: 's', operands: each(NAME) }),
  cat: (files) => files.length > 0 && each(SYSTEM_FILE)(files),
  date: (args) => args.length <= 1 && each(/^(\+.*|-u)$/)(args),
  uname: options({ flags: 'asnrvm' }),
  id: options({ flags: 'ugGnZ' }),
  uptime: none,
  whoami: none,
  getenforce: none,
  echo: () => true,
  grep,
  head: headOrTail,
  tail: headOrTail,
  wc: options({ flags: 'lwcm' }),
  sort: options({ flags: 'nrufh', values: { '-k': /^\d[\w,.]*$/ } }),
  uniq: options({ flags: 'cdui' }),
})
