c-tripled: { like: c, flags: -O1 -DFACTOR=3 }
script: { extensions: [.script], run: 'sh {source}' }
