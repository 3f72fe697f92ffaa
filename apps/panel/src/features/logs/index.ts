export { LogcatTab } from './logcat-tab.tsx'
