import { fileURLToPath } from 'node:url'

/** Output of real devices, with expected values. It is not part of this repository, for its licences' sake. */
export const CORPUS = process.env.DROIDDECK_CORPUS ?? fileURLToPath(new URL('../../../shared/corpus', import.meta.url))
