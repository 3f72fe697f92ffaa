export interface ListedTransport {
  serial: string
  /** adb's own word: `device`, `offline`, `unauthorized`, `no permissions`, `recovery` and so on. */
  state: string
  usbPath: string | null
  product: string | null
  model: string | null
  transportId: number | null
}

// adb/adb.cpp, to_string(ConnectionState). A serial may hold spaces, so the state is what ends it.
const STATES =
  'device|offline|unauthorized|authorizing|connecting|no permissions|bootloader|recovery|rescue|sideload|host|detached|unknown'
const ROW = new RegExp(`^(.*?\\S)\\s+(${STATES})((?:[\\s;].*)?)$`, 's')
const ROW_WITH_NEW_STATE = /^(\S+)\s+([a-z]+)((?: .*)? transport_id:\d+)$/

/** Reads the list that `host:devices-l` and `host:track-devices-l` send, and counts the rows that are not devices. */
export function parseDeviceList(text: string): { transports: ListedTransport[]; unreadable: number } {
  const rows = text.split('\n').filter((row) => row.trim() !== '')
  const transports = rows.flatMap((row) => {
    const [, serial, state, details = ''] = ROW.exec(row.trim()) ?? ROW_WITH_NEW_STATE.exec(row.trim()) ?? []
    if (!serial || !state) return []
    const detail = (name: string): string | null => new RegExp(` ${name}:(\\S+)`).exec(details)?.[1] ?? null
    const id = / transport_id:(\d{1,15})(?!\S)/.exec(details)?.[1]
    const usbPath = detail('usb')
    const product = detail('product')
    const model = detail('model')
    return [{ serial, state, usbPath, product, model, transportId: id ? Number(id) : null }]
  })
  return { transports, unreadable: rows.length - transports.length }
}
