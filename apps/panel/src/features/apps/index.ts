export { callApp } from './app-calls.ts'
export { AppPicker } from './app-picker.tsx'
export { LaunchButton, launch } from './launch.tsx'
