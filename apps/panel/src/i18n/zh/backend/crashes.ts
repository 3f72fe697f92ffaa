import type { Phrases } from '../../phrasebook.ts'

/** Crashes and mapping files. */
export const crashes: Phrases = {
  'Java crash': 'Java 崩溃',
  'Native crash': '原生崩溃',
  '{} crashed': '{1} 已崩溃',
  'Crashes cannot be stored': '无法存储崩溃',
  'Details of a crash are missing': '缺少某次崩溃的详情',
  "The device's dropbox was not read": '未能读取设备的 dropbox',
  "The device's exit-info was not read": '未能读取设备的 exit-info',
  'logBuffers lacks {}, so some crashes are found only minutes later':
    'logBuffers 缺少 {1}，因此有些崩溃要几分钟后才会被发现',
  "The device's own records are not read while its log cannot be": '无法读取日志时，也不会读取设备自身的记录',
  'There is no issue {*}': '没有问题 {1}',
  'adb_crash_history lists them': '崩溃历史中列出了所有问题',
  'There is no crash {}': '没有崩溃 {1}',
  "adb_watch_crash and adb_crash_report give each one's crashId":
    'adb_watch_crash 和 adb_crash_report 会给出每次崩溃的 crashId',
  'This crash has been deleted': '此崩溃已被删除',
  "Only Android's list of exits tells of it, and that holds no stack": '只有 Android 的退出记录提到它，其中没有堆栈',
  'Its report had no stack': '其报告中没有堆栈',
  'Android logged no trace, as it does when a host is unknown, and dropbox has no copy so far':
    'Android 没有记录堆栈（主机名无法解析时即如此），且 dropbox 中暂无副本',
  'The device did not tell its uptime': '设备没有给出其开机时长',
  'No trace was found': '未找到 trace',
  'Only root can read /data/anr, and dropbox has no copy so far': '只有 root 能读取 /data/anr，且 dropbox 中暂无副本',
  'Android could not dump its threads': 'Android 未能转储其线程',

  'mapping needs id or package, to say which build it is for': 'mapping 需要 id 或 package，以说明它属于哪个构建',
  '{} has no Java crash or ANR whose build it could be for': '{1} 没有可对应其构建的 Java 崩溃或 ANR',
  '{*} is not a mapping file': '{1} 不是映射文件',
  '{~} is not a mapping file of R8 or ProGuard': '{1} 不是 R8 或 ProGuard 的映射文件',
  'The mapping': '该映射文件',
  'This mapping was not applied, since {~}': '未应用此映射文件，因为{1}',
  '{~} was not applied, since {~}': '未应用 {1}，因为{2}',
  "it is another build's: its id is {}, and the crash needs {}": '它属于另一个构建：其 id 为 {1}，而崩溃需要 {2}',
  "it has none of the crash's classes": '它不含该崩溃中的任何类',
  'the file has no Java crash or ANR': '文件中没有 Java 崩溃或 ANR',
  'The mapping was applied to {#} of {#} crashes, of {~}': '映射文件已应用于 {2} 次崩溃中的 {1} 次，属于 {3}',
  'The mapping was applied to {#} of {#} crashes, of {~} at version code {#}':
    '映射文件已应用于 {2} 次崩溃中的 {1} 次，属于版本号为 {4} 的 {3}',
  'The mapping is unverified': '映射文件未经验证',
  "No id ties it to the crashed build, so the names may be another build's":
    '没有 id 能证明它属于崩溃的构建，因此名称可能来自其他构建',
  'an unnamed process': '未命名的进程',
}
