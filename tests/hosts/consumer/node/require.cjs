const demifloat = require('demifloat');
const io = require('demifloat/io');

import('../probe.js').then(({ probe, probeIo }) => {
  console.log(JSON.stringify({ ...probe(demifloat), ...probeIo(demifloat, io) }));
});
