export { DevicePicker } from './device-picker.tsx'
export { DeviceGuidance, NoDevice } from './guidance.tsx'
export { deviceName, lastSeenLabel, stateLabel } from './labels.ts'
export { type Devices, selectDevice, useDevices } from './use-devices.ts'
