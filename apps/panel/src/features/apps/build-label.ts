import { type Version, versionLabel } from '../../shared/version-label.ts'

/** Rebuilds share a version, so a build is named with the start of its hash. */
export const buildLabel = (build: Version & { id: string }): string =>
  [versionLabel(build), build.id.slice(0, 12)].filter(Boolean).join(' · ')
