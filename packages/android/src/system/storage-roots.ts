const ROOTS = [
  /^(\/[^/]+)?$/,
  /^\/storage\/([^/]+|(emulated|self)\/[^/]+)$/,
  // Each view of shared storage that vold mounts, down to one volume or one user's part of it.
  /^\/mnt\/[^/]+$/,
  /^\/mnt\/(media_rw|expand)\/[^/]+$/,
  /^\/mnt\/(runtime|user|pass_through|installer|androidwritable)\/[^/]+(\/[^/]+|\/(emulated|self)\/[^/]+)?$/,
  /^\/data\/(app|data|local|local\/tmp|(media|user|user_de)(\/\d+)?)$/,
]

/** Whether a normalised absolute path is `/`, a folder right under it, or the top of a volume or of a user's storage. */
export function isStorageRoot(path: string): boolean {
  return ROOTS.some((root) => root.test(path.replace(/\/$/, '')))
}
