export { CrashAlert } from './crash-alert.tsx'
