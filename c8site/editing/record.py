from c8site.editing.create import create as create
