export { appsFeature } from './feature.ts'
export { appsRouter } from './procedures.ts'
export {
  packageParameter,
  readPackage,
  resolveUser,
  uninstall,
  userName,
  userParameter,
  versionText,
} from './service.ts'
export { WatchedApps } from './watched.ts'
