export const fileCommands = {
  // Paths are absolute, so none can pass for an option.
  hashFiles: (paths: readonly string[]): string[] => ['sha256sum', ...paths],
  realPath: (path: string): string[] => ['realpath', path],
  listFolder: (path: string): string[] => ['ls', `${path}/`],
  makeFolders: (paths: readonly string[]): string[] => ['mkdir', '-p', ...paths],
  move: (sources: readonly string[], target: string): string[] => ['mv', '-f', ...sources, target],
  removeEmptyFolder: (path: string): string[] => ['rmdir', path],
  remove: (path: string, recursive: boolean): string[] => ['rm', recursive ? '-rf' : '-f', path],
} as const
