// What Android logs of callers' commands and URLs, and how it is cut out for agents and exports.

/** All that a cut adds, so any text without it that a cut message has, the whole message has too. */
export const CUT_MARK = '…'

/** These events list the component, the action and the type, and then the URL (EventLogTags.logtags). */
const INTENT_EVENT = /^[aw]m_(?:create_activity|new_intent)$/
const BEFORE_URL_IN_EVENT = /\/[\w.$]+,[^\s,]*,[^\s,]*,/
/** In an intent, and in a task's description. */
const BEFORE_URL = /\bdat=|\bcapturedLink=/
/** The scheme, any user and password, and the host. */
const ORIGIN = /([\w+.-]+:)(?:(\/\/)([^\s/?#]*@)?([^\s/?#]*))?/
/** An intent prints its URL decoded, so the rest may have spaces. It ends at the intent's next field or brace. */
const REST = /\S*(?:(?<!\}) (?!\w+=|\(has |\})\S+)*/
const urlAfter = ({ source }: RegExp): RegExp => new RegExp(`(${source})${ORIGIN.source}(${REST.source})`, 'g')
const URL_IN_TEXT = urlAfter(BEFORE_URL)
const URL_IN_EVENT = urlAfter(BEFORE_URL_IN_EVENT)
/** What Uri.toSafeString leaves of a web address's path, and of a phone number or a mail address. */
const MASKED_BY_ANDROID = /^(?:\/\.\.\.|[x@.-]*)$/

const ADBD_REQUEST = /^adbd service requested '[\w,=-]*:/
/** A long command, or one of several lines, goes on in entries with no prefix. So only adbd's known lines are kept. */
const ADBD_CONNECTION =
  /^(?:(?:host-\d+|UsbFfs[\w-]*|USB event|adbd_auth): |adbd started|timeout expired while flushing|Remote process closed)[^\n]*$/

/** Every entry that can be cut has one of these in its tag or message. */
export const TYPED_INPUT_SIGNS = ['adbd', 'dat=', 'capturedLink=', 'm_create_activity', 'm_new_intent']

function withoutUrls(message: string, url: RegExp): string {
  return message.replace(url, (whole, before, scheme, slashes = '', user = '', host = '', rest = '') => {
    // The system's broadcasts name an app in this way.
    if (scheme === 'package:') return whole
    return `${before}${scheme}${slashes}${user && `${CUT_MARK}@`}${host}${MASKED_BY_ANDROID.test(rest) ? rest : CUT_MARK}`
  })
}

/** A message as agents and exports get it. */
export function sharedMessage(tag: string, message: string): string {
  if (tag === 'adbd')
    return ADBD_CONNECTION.test(message) ? message : `${ADBD_REQUEST.exec(message)?.[0] ?? ''}${CUT_MARK}`
  if (INTENT_EVENT.test(tag)) return withoutUrls(message, URL_IN_EVENT)
  return BEFORE_URL.test(message) ? withoutUrls(message, URL_IN_TEXT) : message
}

/** A row of a log with that message. A row that is no entry has no tag, and stays as it is. */
export function sharedRow<Row extends { kind: string; tag?: string; message?: unknown }>(row: Row): Row {
  if (row.tag === undefined || typeof row.message !== 'string') return row
  const message = sharedMessage(row.tag, row.message)
  return message === row.message ? row : { ...row, message, isCut: true }
}

/** The same for a row that was stored as threadtime text, where each line of the message has the header. */
export function sharedRowText(text: string): string {
  const [header, tag] = /^.*? [VDIWEF] (.*?) *: /.exec(text) ?? []
  if (header === undefined || tag === undefined) return text
  const message = text.slice(header.length).replace(/\n$/, '').replaceAll(`\n${header}`, '\n')
  const lines = sharedMessage(tag, message).split('\n')
  return lines.map((line) => `${header}${line}\n`).join('')
}
