export const common = {
  cancel: '取消',
  dismiss: '关闭',
  loading: '正在加载…',
  working: '正在处理…',
  retry: '重试',
  refresh: '刷新',
  actions: '操作',
  showMore: '显示更多（还有 {{count, number}} 项）',
  noAnswer: 'DroidDeck 没有响应。请确认它仍在运行，然后重试。（{{detail}}）',
  retrying: '正在自动重试。',
  noMatchHint: '请缩短或清空搜索内容。',
  form: {
    fault: '{{label}}：{{problem}}',
    rules: {
      required: '请填写此项。',
      wholeNumber: '请输入整数。',
      text: '请用双引号括起文本。',
      invalid: '无法使用此值。',
      atLeast: '不能小于 {{limit, number}}。',
      atMost: '不能大于 {{limit, number}}。',
      mostCharacters: '最多 {{limit, number}} 个字符。',
      mostItems: '最多 {{limit, number}} 个值。',
    },
  },
}

export const charts = {
  label: '图表。方向键移动光标，按住 Shift 可选择。加号和减号缩放。Page Up 和 Page Down 平移。',
  noFrames: '无帧',
  notMeasurable: '无法测量',
  tracks: { cpu: 'CPU', memory: '内存', frames: '帧', power: '电池' },
  series: {
    cpu: '单核占用',
    rss: 'RSS',
    pss: 'PSS',
    javaHeap: 'Java 堆',
    nativeHeap: '原生堆',
    graphics: '图形',
    fps: 'FPS',
    janky: '卡顿',
    surfaceFps: 'SurfaceView FPS',
    refresh: '屏幕',
    temperature: '温度',
    battery: '电量',
  },
  markers: { crash: '崩溃', started: '启动', ended: '结束', installed: '安装', clock: '时钟已调整' },
  perMinute: '{{size}}/分钟',
}

export const find = {
  next: '下一个匹配项',
  previous: '上一个匹配项',
  close: '关闭查找',
  none: '没有匹配项',
  searching: '正在搜索…',
  position: '第 {{ordinal, number}} 项，共 {{count, number}} 项',
}

export const share = {
  send: '发送到对话',
  copy: '复制为 Markdown',
  added: '已添加到你的消息',
  tooLong: '内容超过 {{count, number}} 个字符。请少选一些，或告诉智能体要搜索什么。',
}
