// `droiddeck inspect`: what a saved file holds, for a terminal or a program.
import { appOf, type Crash, crashOf, mappingIdOf, retrace, type SavedReport, stampText } from '@droiddeck/android'
import { DroidDeckError } from '../../kernel/error.ts'
import { isVerifiedBy, readMapping, whyForeign } from '../crashes/index.ts'
import { messages } from './messages.ts'
import { readSavedFile, type SavedFile } from './read-file.ts'

export type Inspection = Omit<SavedFile, 'reports' | 'notes'> & { crashes: Crash[]; notes: string[] }

/** Where a file has crashes of several apps, the mapping is for those whose package it knows. */
async function retraced(
  reports: SavedReport[],
  path: string,
  notes: string[],
  signal: AbortSignal,
): Promise<SavedReport[]> {
  const java = reports.filter(({ kind }) => kind !== 'native')
  const mapping = await readMapping(path, [...new Set(java.map(({ text }) => text))], signal)
  const fitting = java.filter(({ text }) => whyForeign(mapping, text) === null)
  const named = fitting.filter(({ process }) => mapping.hasPackage(appOf(process)))
  const candidates = named.length > 0 ? named : fitting
  // Without an id, the latest version is taken for the mapping's, and the note says so.
  const version = candidates.findLast(({ versionCode }) => versionCode)?.versionCode
  const own = new Set(
    candidates.filter(({ text, versionCode }) => mappingIdOf(text) || (versionCode ?? version) === version),
  )
  const reason = (java[0] && whyForeign(mapping, java[0].text)) ?? messages.nothingToMap()
  if (own.size === 0) throw new DroidDeckError('MAPPING_MISMATCH', messages.mappingNotApplied({ path, reason }))
  const apps = new Set([...own].map(({ process }) => appOf(process) ?? 'an unnamed process'))
  notes.push(
    `The mapping was applied to ${own.size} of ${reports.length} crashes, of ${[...apps].join(', ')}${version ? ` at version code ${version}` : ''}.`,
  )
  if ([...own].some(({ text }) => !isVerifiedBy(mapping.id, mappingIdOf(text))))
    notes.push("The mapping is unverified. No id ties it to the crashed build, so the names may be another build's.")
  return reports.map((report) => (own.has(report) ? { ...report, text: retrace(report.text, mapping) } : report))
}

export async function inspectFile(path: string, mapping: string | undefined, signal: AbortSignal): Promise<Inspection> {
  const { kind, log, reports, ...rest } = await readSavedFile(path, signal)
  const notes = rest.notes.map(String)
  const shown = mapping === undefined ? reports : await retraced(reports, mapping, notes, signal)
  return {
    kind,
    log,
    crashes: shown.map((report) => crashOf(report, report.time && stampText(report.time))),
    ...rest,
    notes,
  }
}
