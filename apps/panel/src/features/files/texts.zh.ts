import type { Translation } from '../../ui/translation.ts'
import type * as en from './texts.ts'

export const files: Translation<typeof en.files> = {
  tab: '文件',
  path: '文件夹',
  up: '上级文件夹',
  search: '按名称过滤',
  upload: '上传…',
  dropHint: '放下文件或文件夹以上传到 {{folder}}',
  uploaded_other: '已将 {{count}} 个文件上传到 {{device}} 的 {{folder}}。',
  leftOut: {
    dropped: '如果文件夹中有链接，它们未被发送：浏览器不向页面提供链接。',
    chosen:
      '如果文件夹中有空文件夹或链接，它们未被发送：浏览器不向页面提供这些内容。将文件夹拖到这里即可发送其中的空文件夹。',
  },
  noFileInFolder: '浏览器在该文件夹中未找到文件，因此未上传任何内容。将它拖到这里即可发送空文件夹。',
  goneAlready: '{{path}} 已不存在。',
  notAFolder: '{{path}} 是文件。请打开它所在的文件夹。',
  name: '名称',
  size: '大小',
  modified: '修改时间',
  download: '下载 {{name}}',
  delete: '删除 {{name}}',
  downloaded: '已下载 {{name}}。',
  skipped: '{{path}} 未包含在下载中。{{reason}}',
  renamed: '{{path}} 已重命名为 {{name}}。',
  more: '另有 {{count}} 项。',
  failed: '无法打开此文件夹',
  goTo: '转到 {{folder}}',
  empty: '此文件夹为空',
  noMatch: '没有匹配的名称',
  emptyHint: '将文件或文件夹拖到这里即可上传。',
  deleteDialog: {
    title: '从 {{device}} 上删除？',
    file: '此操作无法撤销。',
    folder: '该文件夹及其中的所有内容都将被删除，且无法撤销。',
    submit: '删除',
  },
  replaceDialog: {
    title: '替换 {{device}} 上已有的内容？',
    loss: '同名文件将被覆盖，同名文件夹将被合并。这些文件现有的内容会丢失。',
    submit: '替换',
  },
  uploadFolder: '上传文件夹…',
  folderInTheWay: '设备上的 {{name}} 是文件夹，不能被文件替换。请重命名该文件，或先删除该文件夹。未上传任何内容。',
  fileInTheWay: '设备上的 {{name}} 是文件，不能被文件夹替换。请重命名该文件夹，或先删除该文件。未上传任何内容。',
}
