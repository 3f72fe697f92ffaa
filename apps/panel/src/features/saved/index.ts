export { FileBar, OpenFileButton } from './file-bar.tsx'
export { openFile, useOpenFile } from './open-file.ts'
