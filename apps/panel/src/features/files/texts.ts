export const files = {
  tab: 'Files',
  path: 'Folder',
  up: 'Parent folder',
  search: 'Filter by name',
  upload: 'Upload…',
  dropHint: 'Drop files or folders to upload them to {{folder}}',
  uploaded_one: 'Uploaded {{count}} file to {{folder}} on {{device}}.',
  uploaded_other: 'Uploaded {{count}} files to {{folder}} on {{device}}.',
  leftOut: {
    dropped: 'If the folder has links, they were not sent: a browser hides them from the page.',
    chosen:
      'If the folder has empty folders or links, they were not sent: a browser hides them from the page. Drop the folder here to send its empty folders.',
  },
  noFileInFolder:
    'Nothing was uploaded, since the browser found no file in that folder. Drop it here to send it empty.',
  goneAlready: '{{path}} was gone already.',
  notAFolder: '{{path}} is a file. Open the folder that holds it.',
  name: 'Name',
  size: 'Size',
  modified: 'Modified',
  download: 'Download {{name}}',
  delete: 'Delete {{name}}',
  downloaded: 'Downloaded {{name}}.',
  skipped: '{{path}} is not in the download. {{reason}}',
  renamed: '{{path}} was renamed to {{name}}.',
  more: 'And {{count}} more.',
  failed: 'This folder could not be opened',
  goTo: 'Go to {{folder}}',
  empty: 'This folder is empty',
  noMatch: 'No name matches',
  emptyHint: 'Drop files or folders here to upload them.',
  deleteDialog: {
    title: 'Delete from {{device}}?',
    file: 'This cannot be undone.',
    folder: 'The folder and all that is in it are deleted. This cannot be undone.',
    submit: 'Delete',
  },
  replaceDialog: {
    title: 'Replace what is on {{device}}?',
    loss: 'Files with these names are overwritten, and folders are merged. What those files hold now is lost.',
    submit: 'Replace',
  },
  uploadFolder: 'Upload a folder…',
  folderInTheWay:
    '{{name}} is a folder on the device, which a file cannot replace. Rename the file, or delete the folder first. Nothing was uploaded.',
  fileInTheWay:
    '{{name}} is a file on the device, which a folder cannot replace. Rename the folder, or delete the file first. Nothing was uploaded.',
} as const
